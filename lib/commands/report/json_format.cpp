#include <fmt/core.h>

#include "commands/report/findings.hpp"
#include "formats/json/json.hpp"

namespace sortie::report {

std::string as_json(const Findings& findings) {
  std::string rows;
  for (const Diagnostic* each : findings.shown()) {
    rows += fmt::format(
        R"({}    {{"file": {}, "line": {}, "column": {}, "pointer": {}, "severity": "{}", )"
        R"("code": "{}", "message": {}, "hint": {}}})",
        rows.empty() ? "\n" : ",\n", json_string(each->file), each->position.line,
        each->position.column, json_string(each->pointer), severity_word(each->severity),
        each->code->name, json_string(each->message), json_string(each->hint));
  }
  std::string passed_over;
  for (const std::string& path : findings.passed_over) {
    passed_over += (passed_over.empty() ? "" : ", ") + json_string(path);
  }
  return fmt::format(R"({{
  "diagnostics": [{}],
  "files": {},
  "errors": {},
  "warnings": {},
  "omitted": {},
  "passed_over": [{}]
}}
)",
                     rows.empty() ? rows : rows + "\n  ", findings.files.size(), findings.errors(),
                     findings.warnings(), findings.omitted(), passed_over);
}

}  // namespace sortie::report
