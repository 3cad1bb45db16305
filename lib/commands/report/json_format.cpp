#include "commands/report/findings.hpp"
#include "formats/json/json_writer.hpp"

namespace sortie::report {

Json diagnostic_json(const Diagnostic& diagnostic) {
  return {{"file", diagnostic.file},
          {"line", diagnostic.position.line},
          {"column", diagnostic.position.column},
          {"pointer", diagnostic.pointer},
          {"severity", severity_word(diagnostic.severity)},
          {"code", diagnostic.code->name},
          {"message", diagnostic.message},
          {"hint", diagnostic.hint}};
}

std::string as_json(const Findings& findings) {
  const auto row = [](const Diagnostic* each) { return diagnostic_json(*each); };
  return json_document({{"diagnostics", json_list(findings.shown(), row)},
                        {"files", findings.files.size()},
                        {"errors", findings.errors()},
                        {"warnings", findings.warnings()},
                        {"omitted", findings.omitted()},
                        {"passed_over", findings.passed_over}});
}

}  // namespace sortie::report
