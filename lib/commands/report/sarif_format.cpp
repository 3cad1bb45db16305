#include <fmt/core.h>

#include <map>

#include "commands/report/escape.hpp"
#include "commands/report/findings.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"

namespace sortie::report {
namespace {

std::string sarif_rule(const DiagnosticCode& code) {
  return fmt::format(R"({{"id": "{0}", "shortDescription": {{"text": {1}}}, )"
                     R"("fullDescription": {{"text": {2}}}, "help": {{"text": {2}}}, )"
                     R"("defaultConfiguration": {{"level": "{3}"}}}})",
                     code.name, json_string(code.summary), json_string(code.explanation),
                     severity_word(code.severity));
}

std::string sarif_location(const Diagnostic& diagnostic) {
  if (diagnostic.file.empty()) return "";
  // GitHub drops a result that has no region, so a whole file is its first line.
  const Position at = diagnostic.position;
  return fmt::format(R"({{"physicalLocation": {{"artifactLocation": {{"uri": "{}"}}, )"
                     R"("region": {{"startLine": {}, "startColumn": {}}}}}}})",
                     escape_url(diagnostic.file), at.line > 0 ? at.line : 1,
                     at.column > 0 ? at.column : 1);
}

// In a SARIF message, [text](target) is a link unless the brackets are escaped.
std::string sarif_message(const Diagnostic& diagnostic) {
  std::string text = diagnostic.message + (diagnostic.hint.empty() ? "" : "; " + diagnostic.hint);
  if (text.find("](") == std::string::npos) return json_string(text);
  std::string escaped;
  for (const char c : text) {
    if (c == '[' || c == ']' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return json_string(escaped);
}

void append_item(std::string& list, const std::string& item) {
  list += (list.empty() ? "\n      " : ",\n      ") + item;
}

}  // namespace

std::string as_sarif(const Findings& findings) {
  std::map<std::string_view, const DiagnosticCode*> used;
  std::string results;
  for (const Diagnostic* each : findings.shown()) {
    used.emplace(each->code->name, each->code);
    append_item(
        results,
        fmt::format(
            R"({{"ruleId": "{}", "level": "{}", "message": {{"text": {}}}, "locations": [{}]}})",
            each->code->name, severity_word(each->severity), sarif_message(*each),
            sarif_location(*each)));
  }
  std::string codes;
  for (const auto& [name, code] : used) append_item(codes, sarif_rule(*code));
  return fmt::format(R"({{
  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
  "version": "2.1.0",
  "runs": [{{
    "tool": {{"driver": {{"name": "sortie", "version": "{}", "rules": [{}]}}}},
    "columnKind": "unicodeCodePoints",
    "results": [{}],
    "properties": {{"omitted": {}}}
  }}]
}}
)",
                     SORTIE_VERSION, codes, results, findings.omitted());
}

}  // namespace sortie::report
