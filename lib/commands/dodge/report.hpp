#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/dodge/dodge.hpp"

namespace sortie {

/// The answer for one run of one difficulty and seed, with what is said about it.
struct DodgeFinding {
  std::uint64_t seed = 0;
  std::int64_t ticks = 0;
  dodge::Verdict verdict = dodge::Verdict::unknown;
  std::int64_t survived = 0;  ///< The last tick at which the best path is still unhit.
  std::optional<std::int64_t> trap_tick;
  std::optional<dodge::Graze> graze;
  std::optional<Vec2d> safe_spot;
  std::optional<std::int64_t> played_until;  ///< As in `dodge::Answer`.
  std::int64_t first_tick = 1;               ///< At which a hit counts.
  std::optional<double> best_clearance;      ///< As in `dodge::Answer`.

  std::string difficulty;                 ///< Empty for a difficulty with no name.
  std::vector<std::string> phases;        ///< The ids of those that the answer is about.
  std::vector<std::string> later_phases;  ///< Phases that start after the last path is hit.
  std::optional<std::string> verse;       ///< The verse or phase in which the last path is hit.
  bool skips_phases = false;              ///< The phases before `phases` were beaten at once.
};

struct UnreachedPhase {
  std::string id;
  std::string difficulty;
};

struct DodgeReport {
  std::vector<std::vector<DodgeFinding>> seeds;  ///< For each seed, at least one finding.
  std::vector<UnreachedPhase> unreached;
  bool by_seed = false;  ///< `--seeds` was given.
  double clearance = 0;
  bool has_own_ticks = false;  ///< `--ticks` was given.

  /// The first of the findings with the worst verdict.
  [[nodiscard]] const DodgeFinding& worst() const;
};

/// What to do about an `unknown`, as a line.
std::string_view unknown_advice(dodge::Stop stop);

/// Text starts with the worst verdict. With `by_seed`, both also name the seeds that fail.
std::string dodge_text(const DodgeReport& report);
std::string dodge_json(const DodgeReport& report);

}  // namespace sortie
