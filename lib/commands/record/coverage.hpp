#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/record/overlay/rewrite.hpp"

namespace sortie::record {

/// Which lines of a game's scripts ran, in any of several plays. Threads may share one.
class ScriptCoverage {
 public:
  /// Adds one file of one play. `reached` has a bit for each probe, the lowest first.
  void add(const std::string& file, std::span<const ProbedLine> lines, std::string_view reached);

  struct Totals {
    std::int64_t lines = 0;
    std::int64_t reached = 0;
    std::vector<std::string> idle;  ///< The scripts that never ran.
  };
  [[nodiscard]] Totals totals() const;
  /// An lcov tracefile, in which a line that ran has the count 1.
  [[nodiscard]] std::string lcov() const;
  /// The share of lines that ran, and the scripts that never did, as whole lines.
  [[nodiscard]] std::string summary() const;

 private:
  struct Script {
    std::map<std::int64_t, bool> lines;
    std::map<std::pair<std::int64_t, std::string>, bool> functions;  ///< By line and name.
  };

  mutable std::mutex mutex_;
  std::map<std::string, Script> scripts_;
};

}  // namespace sortie::record
