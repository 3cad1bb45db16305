#pragma once

#include <span>

#include "runtime/stage/bullets.hpp"
#include "runtime/stage/gun.hpp"

namespace sortie::stage {

/// The bullets of one shot of a gun that `has_flight`. They lie in a row and share its fields, so
/// vector code can steer them together.
struct Volley {
  std::uint32_t first_row = 0;     ///< In `Bullets`.
  std::uint32_t first_flight = 0;  ///< In the columns of `Flights`.
  std::uint32_t count = 0;
  std::uint32_t gun = 0;
  std::int32_t age = 0;  ///< Moves so far.
  /// `GunnerId::copy` of the gunner that the volley is attached to, if any.
  std::uint32_t copy = kNone;
  Vec2d turn;                        ///< The unit vector of the gun's `turn_speed`.
  std::uint32_t first_kept = kNone;  ///< In `Flights::kept`, if the gun `has_course`.
};

/// Where a volley's numbers lie in `Flights::kept`. After the header come the values that its
/// formulas keep once, a column for each that they keep for each bullet, and then each bullet's
/// last positions, in a ring.
struct Course {
  /// The header: the point that an orbit goes round, and the `born` of the bullet that the volley
  /// is attached to, or -1.
  static constexpr std::size_t kCenterX = 0, kCenterY = 1, kParent = 2, kHeader = 3;

  Course(const Gun& gun, const Volley& volley)
      : first(volley.first_kept),
        count(volley.count),
        once(kHeader + (gun.formulas ? gun.formulas->kept_once.size() : 0)),
        columns(gun.formulas ? gun.formulas->kept_for_each.size() : 0),
        ring(gun.tail_ticks > 0 ? 2 * (gun.tail_ticks + 2) : 0) {}

  [[nodiscard]] std::size_t size() const { return once + count * (columns + ring); }
  [[nodiscard]] std::size_t column(std::size_t index) const { return first + once + index * count; }
  /// Where a bullet's value of a slot is, which the gun's formulas keep.
  [[nodiscard]] std::size_t cell(const Gun& gun, Slot slot, std::size_t bullet) const;
  /// Where the x of a bullet's position at `age` is. The y is next.
  [[nodiscard]] std::size_t tail_cell(std::size_t bullet, std::int64_t age) const {
    return column(columns) + bullet * ring +
           static_cast<std::uint32_t>(2 * age) % static_cast<std::uint32_t>(ring);
  }

  std::size_t first, count, once, columns, ring;
};

/// The fields that steer a volley in one step.
struct Steering {
  Numbers cos, sin;  ///< Of the turn.
  Numbers acceleration, friction, min_speed, max_speed, gravity_x, gravity_y;
  /// With `sets_speed`, a bullet flies at this plus what its layer, shot and draw added at birth.
  Numbers speed;
  bool falls = false;
  bool sets_speed = false;
};

/// What few flights need, and no vector code.
struct FlightNotes {
  double bearing = 0;  ///< Degrees to the player, when the trail gun last aimed.
  float homed = 0;     ///< Degrees in the last step, beyond the gun's `turn_speed`.
  std::int32_t bounced = 0;
};

/// The state of the bullets that turn, slow, fall, bounce or end. Plain bullets have no part in it.
struct Flights {
  std::vector<Volley> volleys;  ///< By row.
  Column way_x, way_y;          ///< The unit vector of the heading.
  Column speed;
  Column drift_x, drift_y;
  std::vector<FlightNotes> notes;
  Column kept;  ///< See `Course`.

  /// For the newest row of the newest volley.
  void add(Vec2d way, double initial_speed) {
    ++volleys.back().count;
    way_x.push_back(way.x);
    way_y.push_back(way.y);
    speed.push_back(initial_speed);
    drift_x.push_back(0);
    drift_y.push_back(0);
    notes.emplace_back();
  }

  [[nodiscard]] const Volley& volley_of(std::uint32_t row) const;
  [[nodiscard]] Vec2d way(std::uint32_t flight) const { return {way_x[flight], way_y[flight]}; }

  /// Ages each volley, turns it, changes its speed and its drift, and sets its rows' velocities.
  void steer(std::span<const Gun> guns, Bullets& bullets);
  /// The same for one volley with a course. The call above passes over those.
  void steer(Volley& volley, const Steering& steering, Bullets& bullets);

  /// One bullet's value of a count or a flag that its course keeps: `plain`, unless it has a
  /// formula.
  [[nodiscard]] std::int64_t kept_count(const Gun& gun, const Volley& volley, std::uint32_t row,
                                        Slot slot, std::int64_t plain) const;

  /// Follows `Bullets::compact`, whose result is `rows`.
  void compact(std::span<const Gun> guns, std::span<const std::uint32_t> rows);
};

}  // namespace sortie::stage
