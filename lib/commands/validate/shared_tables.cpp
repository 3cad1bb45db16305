#include "commands/validate/shared_tables.hpp"

#include <algorithm>
#include <tuple>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"

namespace sortie {
namespace {

using Finding = std::tuple<std::string, std::int64_t, std::int64_t, std::string>;

Finding finding_of(const Diagnostic& each) {
  return {path_beside("", each.file), each.position.line, each.position.column, each.message};
}

void leave_rows_to_their_stages(std::span<Candidate> candidates) {
  std::set<std::string> read;
  for (const Candidate& each : candidates) {
    for (const auto& table : each.tables) read.insert(table.first);
  }
  std::set<std::string> whole;
  std::map<std::string, std::set<std::string>> lists;
  for (const Candidate& each : candidates) {
    // Files that only include each other have no stage to speak for them.
    if (each.needs_a_stage && read.contains(path_beside("", each.file.path))) continue;
    for (const auto& [path, keys] : each.tables) {
      if (keys.empty()) whole.insert(path);
      lists[path].insert(keys.begin(), keys.end());
    }
  }
  for (Candidate& each : candidates) {
    const auto taken = lists.find(path_beside("", each.file.path));
    if (!each.needs_a_stage || taken == lists.end()) continue;
    each.passed_over = false;
    if (whole.contains(taken->first)) each.file = {each.file.path};
    each.file.drop_if([&](const Diagnostic& found) {
      const std::vector<std::string_view> steps = split(found.pointer, '/');
      return steps.size() < 3 || taken->second.contains(std::string(steps[1]));
    });
  }
}

void forgive_rows_that_another_stage_uses(std::span<Candidate> candidates) {
  std::map<std::string, int> readers;
  std::map<Finding, int> reporters;
  for (const Candidate& each : candidates) {
    if (!each.is_stage) continue;
    ++readers[path_beside("", each.file.path)];
    for (const auto& table : each.tables) ++readers[table.first];
    for (const Diagnostic& found : each.file.shown) {
      if (found.code == &code::kUnusedRow) ++reporters[finding_of(found)];
    }
  }
  for (Candidate& each : candidates) {
    each.file.drop_if([&](const Diagnostic& found) {
      // A stage's own rows are its own affair, whoever borrows them.
      if (found.code != &code::kUnusedRow || found.file == each.file.path) return false;
      const Finding finding = finding_of(found);
      return reporters[finding] < readers[std::get<0>(finding)];
    });
  }
}

}  // namespace

void reconcile_shared_tables(std::span<Candidate> candidates) {
  leave_rows_to_their_stages(candidates);
  forgive_rows_that_another_stage_uses(candidates);
  std::set<Finding> seen;
  for (Candidate& each : candidates) {
    each.file.drop_if(
        [&](const Diagnostic& found) { return !seen.insert(finding_of(found)).second; });
  }
}

}  // namespace sortie
