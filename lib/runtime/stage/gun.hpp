#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "runtime/bulletml/program.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/stage/formulas.hpp"
#include "runtime/support/place.hpp"
#include "sortie/core/random.hpp"

// A gun's fields, and the shot that they describe. gun.schema.json has each field's type, default
// and unit, so a new one is added there and here.
namespace sortie::stage {

enum class Ease : std::uint8_t { linear, ease_in, ease_out, ease_in_out };
enum class Aim : std::uint8_t { none, shot, burst, fixed };

/// How far along an eased move is, after the share `u` of its time.
inline double eased(Ease ease, double u) {
  switch (ease) {
    case Ease::linear:
      break;
    case Ease::ease_in:
      return u * u;
    case Ease::ease_out:
      return 1 - (1 - u) * (1 - u);
    case Ease::ease_in_out:
      return 3 * u * u - 2 * u * u * u;
  }
  return u;
}

/// Whether a field changes sign when the y axis is turned over.
enum class Handed : bool { no, yes };

/// An index that points at nothing.
inline constexpr std::uint32_t kNone = UINT32_MAX;

/// One row of a gun table. Lengths are in the field's units, times in ticks, angles in degrees.
struct Gun {
  std::int64_t id = 0;
  std::string name;          ///< For people; may be empty.
  std::uint32_t bullet = 0;  ///< Index into `Model::bullets`.
  double damage = 0;

  double speed = 0;
  double speed_spread = 0;  ///< Plus or minus, drawn for each bullet.
  double speed_step = 0;    ///< Added for each later shot of a burst.
  double acceleration = 0;

  std::int64_t burst_shots = 0;
  std::int64_t shot_interval = 0;   ///< Within a burst; at least 1.
  std::int64_t burst_interval = 0;  ///< From a burst's last shot to the next burst; at least 1.

  std::int64_t lanes = 0;
  double lane_angle = 0;
  std::int64_t lane_bullets = 0;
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

  double sweep_acceleration = 0;
  std::int64_t speed_layers = 1;
  double layer_step = 0;
  Vec2d origin_spread;      ///< Plus or minus, drawn for each shot.
  std::int64_t bursts = 0;  ///< 0: no end.
  double own_angle = 0;     ///< Added to the heading of a bullet, but not to the way to its muzzle.

  // A bullet's flight.
  double turn_speed = 0;
  double homing_speed = 0;
  double friction = 1;
  std::optional<double> min_speed;
  std::optional<double> max_speed;
  Vec2d gravity;
  std::int64_t bounces = 0;
  std::int64_t lifetime = 0;    ///< In moves; 0: no end.
  std::uint32_t child = kNone;  ///< Index into `Model::guns`.
  std::uint32_t trail = kNone;
  double length = 0;  ///< Above 0 for a laser.
  std::int64_t warn_ticks = 0;
  bool attached = false;
  double orbit_speed = 0;
  std::int64_t tail_ticks = 0;  ///< Above 0 for a curved laser.
  /// The edges at the least x, the greatest x, the least y and the greatest y.
  std::array<bool, 4> bounces_at{true, true, true, true};

  /// Set if a field varies in play. That field's member then holds its default.
  std::shared_ptr<const Formulas> formulas;

  double widest_radius = 0;  ///< The greatest bullet radius among the gun's descendants.
  bool is_in_place = false;  ///< Written inside the gun whose `id` it has.
  /// The time at which descendants draw from the gun's stream may depend on the player, and so may
  /// every draw.
  bool has_unsure_stream = false;
  bool reads_unsure_variable = false;  ///< One that may be set from the player's place.

  /// When set, the pattern does the firing, and only `bullet` and `damage` count above.
  std::shared_ptr<const bulletml::Program> pattern;

  /// The length and seed of a run in which the gun plays alone.
  std::optional<std::int64_t> ticks;
  std::optional<std::uint64_t> seed;

  Place where;

  /// Calls `visit(name in a file, member)` for each field that shapes a shot, with `Handed::yes`
  /// after them where that holds.
  template <class Visit>
  void each_field(Visit visit) {
    visit("bulletSpeedDefault", speed);
    visit("bulletSpeedRandomize", speed_spread);
    visit("shotSpeedStep", speed_step);
    visit("bulletAcceleration", acceleration);
    visit("shotBlazeCount", burst_shots);
    visit("shotBlazeInterval", shot_interval);
    visit("shotTimeInterval", burst_interval);
    visit("shotWays", lanes);
    visit("shotWaysAngleInterval", lane_angle, Handed::yes);
    visit("shotSimultaneousCount", lane_bullets);
    visit("shotBulletAngleInterval", bullet_angle, Handed::yes);
    visit("shotBulletPlaceInterval", bullet_gap, Handed::yes);
    visit("shotOffsetRadius", muzzle_distance);
    visit("shotAngle", angle, Handed::yes);
    visit("shotAngularRandomize", angle_spread);
    visit("aim", aim);
    visit("shotAngularSpeed", sweep_speed, Handed::yes);
    visit("sweepTicks", sweep_ticks);
    visit("shotAngularEaseType", ease);
    visit("shotAngularReverse", sweep_reverses);
    visit("shotAngularAcceleration", sweep_acceleration, Handed::yes);
    visit("shotSpeedLayers", speed_layers);
    visit("shotSpeedLayerStep", layer_step);
    visit("shotOffsetRandomize", origin_spread, Handed::yes);
    visit("burstCount", bursts);
    visit("bulletTurnSpeed", turn_speed, Handed::yes);
    visit("bulletHomingSpeed", homing_speed);
    visit("bulletFriction", friction);
    visit("bulletSpeedMin", min_speed);
    visit("bulletSpeedMax", max_speed);
    visit("bulletGravity", gravity, Handed::yes);
    visit("bulletBounces", bounces);
    visit("bulletLifetime", lifetime);
    visit("bulletLength", length);
    visit("bulletWarnTicks", warn_ticks);
    visit("bulletAttached", attached);
    visit("bulletAngle", own_angle, Handed::yes);
    visit("bulletOrbitSpeed", orbit_speed, Handed::yes);
    visit("bulletTailTicks", tail_ticks);
  }

  [[nodiscard]] bool varies(Slot slot) const { return formulas && formulas->of(slot) != nullptr; }
  [[nodiscard]] bool varies_in_flight(Slot slot) const {
    return varies(slot) && formulas->of(slot)->timing == Timing::flight;
  }
  [[nodiscard]] bool varies_its_timing() const {
    return varies(Slot::burst_shots) || varies(Slot::shot_interval) || varies(Slot::burst_interval);
  }
  [[nodiscard]] bool aims() const { return aim == Aim::shot || aim == Aim::burst; }
  [[nodiscard]] bool homes() const { return homing_speed > 0 || varies(Slot::homing_speed); }
  [[nodiscard]] bool orbits() const { return orbit_speed != 0 || varies(Slot::orbit_speed); }
  /// Whether the player's place counts, otherwise than by `aim`.
  [[nodiscard]] bool watches_player() const {
    return homes() || reads_unsure_variable || (formulas && formulas->names_player);
  }
  /// Whether each volley keeps a `Course`.
  [[nodiscard]] bool has_course() const {
    return orbit_speed != 0 || tail_ticks > 0 || (formulas && formulas->shapes_flight);
  }

  [[nodiscard]] std::int64_t bullets_a_shot() const { return lanes * lane_bullets * speed_layers; }
  [[nodiscard]] bool has_offspring() const { return child != kNone || trail != kNone; }
  [[nodiscard]] bool draws() const {
    return speed_spread != 0 || angle_spread != 0 || origin_spread != Vec2d{} ||
           (formulas && formulas->draws);
  }

  /// Whether the gun's bullets do more than fly straight, at a speed that changes evenly.
  [[nodiscard]] bool has_flight() const {
    return turn_speed != 0 || homing_speed != 0 || friction != 1 || min_speed || max_speed ||
           gravity != Vec2d{} || bounces > 0 || lifetime > 0 || trail != kNone || length > 0 ||
           warn_ticks > 0 || attached || has_course();
  }
  [[nodiscard]] bool sets_variables() const { return formulas && formulas->set_by_shot != 0; }
  [[nodiscard]] bool fires() const {
    return burst_shots > 0 && (bullets_a_shot() > 0 || sets_variables());
  }
  /// Whether some bullet may end, and so fire the child gun.
  [[nodiscard]] bool bullets_end() const {
    return lifetime > 0 || varies(Slot::lifetime) || varies(Slot::until);
  }

  /// Ticks from one burst's first shot to the next one's.
  [[nodiscard]] std::int64_t cycle(bool no_interval = false) const {
    return (burst_shots - 1) * shot_interval + (no_interval ? 1 : burst_interval);
  }

  /// Ticks in one sweep.
  [[nodiscard]] std::int64_t sweep_period(bool no_interval = false) const {
    return sweep_ticks > 0 ? sweep_ticks : cycle(no_interval);
  }
  /// Degrees that the gun has turned after `age` ticks, in sweeps of `period` ticks.
  [[nodiscard]] double sweep_angle(std::int64_t age, std::int64_t period) const {
    const std::int64_t sweeps = age / period;
    const double share =
        eased(ease, static_cast<double>(age % period) / static_cast<double>(period));
    const double arc = sweep_speed * static_cast<double>(period);
    const double swept = arc * (!sweep_reverses   ? static_cast<double>(sweeps) + share
                                : sweeps % 2 == 0 ? share
                                                  : 1 - share);
    return sweep_acceleration == 0
               ? swept
               : swept + sweep_acceleration * static_cast<double>(age * age) / 2;
  }

  /// One pull of the trigger.
  struct Shot {
    Vec2d origin;
    double swept = 0;         ///< From `sweep_angle`.
    std::int64_t number = 0;  ///< The shot's place in its burst, from 0.
    std::int64_t age = 0;     ///< The gun's.
    std::int64_t burst = 0;
    Vec2d velocity;  ///< The last move of the gunner, or of the parent bullet.
  };

  /// Calls `emit(position, heading, unit vector of that, speed)` for each bullet of a shot.
  /// `facing(origin)` gives its owner's angle, or the bearing of the player if it aims.
  template <class Facing, class Emit>
  void each_bullet(Shot shot, Random& random, Facing facing, Emit emit) const {
    const auto drawn = [&](double spread) {
      return spread == 0 ? 0 : spread * static_cast<double>(random.signed_unit());
    };
    const double scatter = drawn(angle_spread);
    if (origin_spread != Vec2d{})
      shot.origin += Vec2d{drawn(origin_spread.x), drawn(origin_spread.y)};
    const double middle = facing(shot.origin) + angle + shot.swept + scatter;
    const double shot_speed = speed + speed_step * static_cast<double>(shot.number);
    for (std::int64_t lane = 0; lane < lanes; ++lane) {
      const double lane_heading = middle + centred(lane, lanes) * lane_angle;
      const Vec2d ahead = unit_at_degrees(lane_heading);
      const Vec2d muzzle = shot.origin + ahead * muzzle_distance;
      for (std::int64_t index = 0; index < lane_bullets; ++index) {
        const double place = centred(index, lane_bullets);
        const double heading = own_angle == 0 ? lane_heading + place * bullet_angle
                                              : lane_heading + place * bullet_angle + own_angle;
        const Vec2d way = heading == lane_heading ? ahead : unit_at_degrees(heading);
        const Vec2d position = muzzle + Vec2d{-ahead.y, ahead.x} * (place * bullet_gap);
        const double slowest = shot_speed + drawn(speed_spread);
        emit(position, heading, way, slowest);
        for (std::int64_t layer = 1; layer < speed_layers; ++layer)
          emit(position, heading, way, slowest + static_cast<double>(layer) * layer_step);
      }
    }
  }

  /// The place of one of `count` things, counted from their middle.
  static double centred(std::int64_t index, std::int64_t count) {
    return static_cast<double>(index) - static_cast<double>(count - 1) / 2;
  }
};

}  // namespace sortie::stage
