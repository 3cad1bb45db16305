#pragma once

#include <optional>
#include <span>
#include <string>

#include "analysis/dodge/difficulty.hpp"
#include "analysis/dodge/dodge.hpp"

namespace sortie {

/// The answer for one seed, with what is said about it.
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
};

/// The first of those with the worst verdict. There is at least one.
const DodgeFinding& worst_finding(std::span<const DodgeFinding> findings);

/// Text starts with the verdict. With `by_seed`, both also name the seeds that fail.
std::string dodge_text(std::span<const DodgeFinding> findings, bool by_seed, double clearance);
std::string dodge_json(std::span<const DodgeFinding> findings, bool by_seed);

}  // namespace sortie
