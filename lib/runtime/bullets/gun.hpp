#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "formats/source/source.hpp"
#include "runtime/bulletml/pattern.hpp"

namespace sortie::stage {

enum class Ease : std::uint8_t { linear, ease_in, ease_out, ease_in_out };
enum class Aim : std::uint8_t { none, shot, burst };

/// One row of a gun table. Lengths are in the field's units, times in ticks, angles in degrees.
struct Gun {
  std::int64_t id = 0;
  std::string name;          ///< For people; may be empty.
  std::uint32_t bullet = 0;  ///< Index into `Model::bullets`.
  double damage = 1;

  double speed = 2;
  double speed_spread = 0;  ///< Plus or minus, drawn for each bullet.
  double speed_step = 0;    ///< Added for each later shot of a burst.
  double acceleration = 0;

  std::int64_t burst_shots = 1;
  std::int64_t shot_interval = 1;    ///< Within a burst; at least 1.
  std::int64_t burst_interval = 30;  ///< From a burst's last shot to the next burst; at least 1.

  std::int64_t lanes = 1;
  double lane_angle = 0;
  std::int64_t lane_bullets = 1;
  double bullet_angle = 0;
  double bullet_gap = 0;  ///< Sideways, between the bullets of a lane.
  double muzzle_distance = 0;

  double angle = 0;
  double angle_spread = 0;  ///< Plus or minus, drawn for each shot.
  Aim aim = Aim::none;

  double sweep_speed = 0;
  std::int64_t sweep_ticks = 0;  ///< 0: one cycle.
  Ease ease = Ease::linear;
  bool sweep_reverses = false;

  /// When set, the pattern does the firing, and only `bullet` and `damage` count above.
  std::shared_ptr<const bulletml::Program> pattern;

  /// For when it plays alone.
  std::optional<std::int64_t> ticks;
  std::optional<std::uint64_t> seed;

  Span where;

  [[nodiscard]] std::int64_t bullets_a_shot() const { return lanes * lane_bullets; }
  [[nodiscard]] bool fires() const { return burst_shots > 0 && bullets_a_shot() > 0; }

  /// Ticks from one burst's first shot to the next one's.
  [[nodiscard]] std::int64_t cycle(bool no_interval = false) const {
    return (burst_shots - 1) * shot_interval + (no_interval ? 1 : burst_interval);
  }
};

}  // namespace sortie::stage
