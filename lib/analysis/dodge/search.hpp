#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "analysis/dodge/budget.hpp"
#include "analysis/dodge/dodge.hpp"

namespace sortie::dodge {

/// What tells one search from another.
struct Tactics {
  double comfort = 0;  ///< Room to keep beyond what the question asks for.
  int fineness = 0;    ///< Each step halves the distance within which places count as the same.
  std::int64_t patience = 0;  ///< Work to spend without getting any farther.
  std::uint64_t seed = 0;
  Path lead;  ///< A path to begin with, and to mend where it is hit. May be empty.
};

/// Plays the live world until the player is hit, mends the path round that hit, and plays on from
/// where the path changed, so that aimed bullets follow it. Returns the path that got farthest,
/// which is made of legal moves and has at least its start.
Path search(const Question& question, const Tactics& tactics, Budget& budget);

/// A path that follows `lead`, and then gets past every certain bullet to the end of the run. After
/// `lead` it rests or moves along an axis at top speed. All such paths are tried at once, so it
/// finds a way that parts from `lead` long before the danger. If there is one, the certain bullets
/// alone prove nothing.
std::optional<Path> lattice_path(const Question& question, std::span<const Vec2d> lead,
                                 Budget& budget);

}  // namespace sortie::dodge
