#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sortie::playtest {

/// What keeps the bot from perfect play. docs/playtest.md has the reason for each value.
struct Limits {
  std::int64_t reaction = 0;    ///< Ticks from a thing happening to the bot seeing it.
  std::int64_t input_gap = 0;   ///< The least ticks from one choice of input to the next.
  double error = 0;             ///< A share of a bullet's speed, and of its distance.
  std::int64_t look_ahead = 0;  ///< Ticks.
  std::int64_t attention = 0;   ///< The most bullets that it weighs at once.
};

enum class Skill : std::uint8_t { novice, average, expert };

inline constexpr std::array<std::string_view, 3> kSkillNames{"novice", "average", "expert"};

/// A person's limits are times, so their ticks follow the tick rate.
Limits limits_of(Skill skill, double tick_rate);

}  // namespace sortie::playtest
