#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "formats/image/image.hpp"
#include "trace/run.hpp"

// Each plot takes a run at tick 0, and draws the field on axes with a legend beside it.

namespace sortie::preview {

/// The player's way through a pattern, or the best try at one.
struct Route {
  std::span<const Vec2d> path;  ///< The player at tick 0, 1, 2 and so on.
  bool survives = true;         ///< False: the answer is unknown, and the path ends in a hit.
  std::optional<std::int64_t> tightest_tick;  ///< Where the path passes nearest to a bullet.
  double clearance = 0;                       ///< How near, in the field's units.
  std::optional<Vec2d> safe_spot;             ///< Where resting survives.
};

/// The route over the heat map of its ticks. `run`'s player should be following the route, so
/// that aimed bullets go where they did.
Image route_plot(Run& run, const Route& route, Progress& progress);

/// The moment when the player runs out of room.
struct Trap {
  std::int64_t tick = 0;         ///< The first at which no place is left.
  std::span<const Area> refuge;  ///< Where the player could still be, one tick before.
  /// The refuge at `earlier_tick`, to show it shrink; may be empty.
  std::span<const Area> earlier;
  std::int64_t earlier_tick = 0;
};

/// The bullets at `trap.tick`, each with its deadly reach, over the last places left.
Image trap_plot(Run& run, const Trap& trap, Progress& progress);

}  // namespace sortie::preview
