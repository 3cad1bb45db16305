#include "commands/report/diagnostic_json.hpp"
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
  Json whole{{"diagnostics", json_list(findings.shown(), row)},
             {"files", findings.files.size()},
             {"errors", findings.errors()},
             {"warnings", findings.warnings()},
             {"omitted", findings.omitted()},
             {"passed_over", findings.passed_over}};
  if (findings.in_baseline > 0) whole["in_baseline"] = findings.in_baseline;
  if (findings.is_of_a_project || !findings.unread.empty()) {
    whole["project"] = {{"scenes", findings.scenes},
                        {"scripts", findings.scripts},
                        {"resources", findings.resources},
                        {"unread", findings.unread}};
  }
  return json_document(whole);
}

}  // namespace sortie::report
