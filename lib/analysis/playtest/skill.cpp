#include "analysis/playtest/skill.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::playtest {

Limits limits_of(Skill skill, double tick_rate) {
  constexpr std::array<Limits, 3> kAtSixty{
      {{20, 10, 0.35, 30, 4}, {15, 6, 0.25, 30, 5}, {10, 3, 0.15, 30, 7}}};
  Limits limits = kAtSixty[static_cast<std::size_t>(skill)];
  for (std::int64_t* ticks : {&limits.reaction, &limits.input_gap, &limits.look_ahead}) {
    *ticks = std::llround(std::clamp(static_cast<double>(*ticks) * tick_rate / 60, 1.0, 600.0));
  }
  return limits;
}

}  // namespace sortie::playtest
