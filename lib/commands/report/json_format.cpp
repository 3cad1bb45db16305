#include "commands/report/findings.hpp"
#include "formats/json/json_writer.hpp"

namespace sortie::report {

std::string as_json(const Findings& findings) {
  const auto row = [](const Diagnostic* each) {
    return Json{{"file", each->file},
                {"line", each->position.line},
                {"column", each->position.column},
                {"pointer", each->pointer},
                {"severity", severity_word(each->severity)},
                {"code", each->code->name},
                {"message", each->message},
                {"hint", each->hint}};
  };
  return json_document({{"diagnostics", json_list(findings.shown(), row)},
                        {"files", findings.files.size()},
                        {"errors", findings.errors()},
                        {"warnings", findings.warnings()},
                        {"omitted", findings.omitted()},
                        {"passed_over", findings.passed_over}});
}

}  // namespace sortie::report
