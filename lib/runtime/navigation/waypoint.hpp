#pragma once

#include <cstdint>

namespace sortie::navigation {

/// The number of a place where a shortest way can bend.
using Waypoint = std::uint32_t;

/// In place of a waypoint: the goal itself.
inline constexpr Waypoint kGoal = UINT32_MAX;

}  // namespace sortie::navigation
