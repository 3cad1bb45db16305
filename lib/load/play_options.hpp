#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/support/limits.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie {

/// The flags of every command that plays a file.
struct PlayOptions {
  std::string kind;               ///< Empty: tell from the file.
  std::vector<std::string> sets;  ///< PATH=VALUE.
  std::optional<std::int64_t> ticks;
  std::optional<std::uint64_t> seed;
  std::optional<double> tick_rate;  ///< Of a recording, in ticks a second.
  int threads = 0;                  ///< 0: all cores.
  std::int64_t max_work = limits::kDefaultMaxWork;

  // For guns, stages and BulletML only.
  std::string bullet_flag;  ///< The last of these that was given, for a scene's refusal to name.
  std::optional<Vec2d> field;
  std::optional<double> margin;
  std::optional<Vec2d> origin;
  std::optional<Vec2d> player;
  std::optional<double> player_radius;
  std::string player_track;
  bool hold_fire = false;
  std::optional<std::string> gun;
  std::optional<double> rank;
  std::string difficulty;
};

}  // namespace sortie
