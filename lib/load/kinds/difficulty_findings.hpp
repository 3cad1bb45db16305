#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {

/// What was found on each difficulty, with a finding that several share kept once.
class FindingsByDifficulty {
 public:
  void add(const std::string& difficulty, const Diagnostics& found) {
    for (const Diagnostic& each : found.sorted()) {
      const auto [known, is_new] = index_.try_emplace(
          {each.file, each.position.line, each.position.column, each.message}, findings_.size());
      if (is_new) findings_.emplace_back(each, std::vector<std::string>());
      std::vector<std::string>& names = findings_[known->second].second;
      if (names.empty() || names.back() != difficulty) names.push_back(difficulty);
    }
  }

  /// Reports every finding, and names its difficulties unless it is on all `difficulties`.
  void report(std::size_t difficulties, Diagnostics& diagnostics) {
    for (auto& [finding, names] : findings_) {
      const bool is_everywhere = names.size() == difficulties;
      if (names.front().empty()) names.front() = "the default";
      if (!is_everywhere) finding.message += " (on " + listed(names) + ")";
      diagnostics.add(std::move(finding));
    }
  }

  void report_common(std::size_t difficulties, Diagnostics& diagnostics) {
    std::erase_if(findings_, [&](const auto& each) { return each.second.size() < difficulties; });
    report(difficulties, diagnostics);
  }

 private:
  std::map<std::tuple<std::string, std::int64_t, std::int64_t, std::string>, std::size_t> index_;
  std::vector<std::pair<Diagnostic, std::vector<std::string>>> findings_;
};

}  // namespace sortie
