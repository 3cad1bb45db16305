#include "load/suite/suite.hpp"

#include <fmt/core.h>

#include "formats/files/paths.hpp"
#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

std::vector<std::string> case_words(const Node& list) {
  std::vector<std::string> words;
  for (const Node& word : list.children()) words.emplace_back(word.text());
  return words;
}

void check_case_fields(const Node& node, const CaseEntry& entry, Diagnostics& diagnostics) {
  if (!node["run"].index_among(CaseEntry::kRunNames) ||
      diagnostics.has_error_in(node["run"].span()) || entry.writes_trace()) {
    return;
  }
  for (const std::string_view key : {"expected", "abs", "rel", "tol", "ignore"}) {
    const Node& field = node[key];
    if (!field || diagnostics.has_error_in(field.span())) continue;
    if (key == "abs" && entry.run == CaseEntry::Run::preview) continue;
    diagnostics.report(
        code::kUnusedCaseField, field.key_span(),
        fmt::format("a {} case has no use for \"{}\"", entry.run_name(), key),
        key == "abs" ? "it is for sim, record and preview" : "it is for sim and record");
  }
}

CaseEntry load_case(const Node& node, Diagnostics& diagnostics) {
  CaseEntry entry{.run = node["run"].choice(CaseEntry::kRunNames, CaseEntry::Run::sim),
                  .args = case_words(node["args"]),
                  .name = std::string(node["name"].text()),
                  .expected = std::string(node["expected"].text()),
                  .tolerances = {.absolute = node["abs"].number(),
                                 .relative = node["rel"].number(),
                                 .ignored = case_words(node["ignore"])},
                  .span = node.span()};
  const Node& files = node["files"];
  for (const Node& glob : files.is_string() ? std::span(&files, 1) : files.children()) {
    entry.files.push_back({std::string(glob.text()), glob.span()});
  }
  for (const Node& column : node["tol"].children()) {
    entry.tolerances.by_column[std::string(column.key())] = column.number();
  }
  check_case_fields(node, entry, diagnostics);
  for (const Node& word : node["args"].children()) {
    if (split(word.text(), '=').front() != "--engine") continue;
    diagnostics.report(code::kInvalidValue, word.span(), "a suite cannot name a program to run",
                       "set $SORTIE_GODOT where the suite is run");
  }
  return entry;
}

}  // namespace

SuiteFile load_suite(const Input& input, Diagnostics& diagnostics) {
  const Node& root = input.root;
  Schema::built_in("suite.schema.json").check(root, diagnostics);
  const Node& golden = root["golden"];
  SuiteFile suite{.path = input.path,
                  .golden = path_beside(input.path, golden.text("golden")),
                  .golden_span = golden ? golden.span() : root.span()};
  while (suite.golden.size() > 1 && suite.golden.ends_with('/')) suite.golden.pop_back();
  if (golden.is_string() && !diagnostics.has_error_in(golden.span()) &&
      path_beside("", golden.text()).find_first_not_of("./") == std::string::npos) {
    diagnostics.report(code::kGoldenFolder, golden.span(),
                       "the golden folder holds the suite itself",
                       "name a folder of its own, such as \"golden\"");
  }
  for (const Node& node : root["cases"].children()) {
    suite.entries.push_back(load_case(node, diagnostics));
  }
  return suite;
}

}  // namespace sortie
