#include <algorithm>
#include <map>

#include "commands/report/findings.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/escape.hpp"

namespace sortie::report {
namespace {

// In a SARIF message {0} is a placeholder unless the braces are doubled, and [text](target) is a
// link unless the brackets are escaped.
Json sarif_message(std::string_view text) {
  const bool looks_like_link = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (looks_like_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

Json sarif_rule(const DiagnosticCode& code) {
  return {{"id", code.name},
          {"shortDescription", sarif_message(code.summary)},
          {"fullDescription", sarif_message(code.explanation)},
          {"help", sarif_message(code.explanation)},
          {"defaultConfiguration", {{"level", severity_word(code.severity)}}}};
}

Json sarif_result(const Diagnostic* found) {
  Json locations = Json::array();
  if (!found->file.empty()) {
    // GitHub drops a result that has no region, so a whole file is its first line.
    const Json region{{"startLine", std::max<std::int64_t>(found->position.line, 1)},
                      {"startColumn", std::max<std::int64_t>(found->position.column, 1)}};
    locations.push_back(
        {{"physicalLocation",
          {{"artifactLocation", {{"uri", escape_url(found->file)}}}, {"region", region}}}});
  }
  return {
      {"ruleId", found->code->name},
      {"level", severity_word(found->severity)},
      {"message", sarif_message(found->message + (found->hint.empty() ? "" : "; " + found->hint))},
      {"locations", locations}};
}

}  // namespace

std::string as_sarif(const Findings& findings) {
  std::map<std::string_view, const DiagnosticCode*> used;
  for (const Diagnostic* each : findings.shown()) used.emplace(each->code->name, each->code);
  const Json rules = json_list(used, [](const auto& code) { return sarif_rule(*code.second); });
  const Json run{
      {"tool", {{"driver", {{"name", "sortie"}, {"version", SORTIE_VERSION}, {"rules", rules}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"results", json_list(findings.shown(), sarif_result)},
      {"properties", {{"omitted", findings.omitted()}}}};
  return json_document({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                        {"version", "2.1.0"},
                        {"runs", Json::array({run})}});
}

}  // namespace sortie::report
