#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::scene {

/// How an agent that avoids others has been getting on.
struct Headway {
  // Values of `delay`. An agent that cannot move at all gains one in half a second.
  static constexpr float kHeldUp = 1;
  static constexpr float kLongHeldUp = 3;
  static constexpr float kMaxDelay = 4;

  /// Grows while others keep the agent to less than a quarter of its pace, and shrinks otherwise.
  float delay = 0;
  Vec2 course;                ///< The velocity of the agent's last move.
  std::uint32_t turns = 0;    ///< A bit for each of the last ticks: whether the agent turned back.
  bool was_hindered = false;  ///< At any time since `turns` was 0.
  /// A tick. An agent that shakes stops for a moment, and until then slides along the others and
  /// does not swerve.
  std::int32_t calm_until = 0;
};

/// What an agent that avoids others does in place of its own wish, to get out of a jam.
struct Manoeuvre {
  enum class Type : std::uint8_t {
    pass,      ///< It follows `way` round those who stand still, and others make room.
    give_way,  ///< It follows `way` to a refuge, and stays there until `passer` has gone by.
    wait,      ///< It has no way, and stands until it is time to look again.
    ended
  };
  /// The tick at which the passer was held up, and its key. The lower has the right of way.
  using Rank = std::pair<std::int64_t, std::uint64_t>;

  Type type = Type::ended;
  std::uint32_t agent = 0;
  std::uint64_t key = 0;     ///< The agent's `State::key`, since a host's ids are used again.
  std::uint32_t active = 0;  ///< The agent's `State::active` at the start.
  std::int64_t began = 0;    ///< A tick.
  Rank rank;
  std::uint32_t passer = 0;  ///< The agent itself, unless it gives way.
  std::uint32_t stalls = 0;  ///< How often the agent has been held up again.
  bool is_to_goal = false;   ///< `way` ends at the goal, and not at a point ahead.
  Vec2d last_seen;           ///< The agent's position a tick ago.
  /// For `pass`, where the destination was. For `give_way`, the place that the agent has left.
  Vec2d place;
  std::vector<Vec2d> way;  ///< The bends that are left, and the end.
  /// The length at the end of `way` that passes nobody, which the agent can go by itself.
  double open_length = 0;
};

}  // namespace sortie::scene
