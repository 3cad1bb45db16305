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
  Vec2d turn;  ///< The unit vector of the gun's `turn_speed`.
};

/// What few flights need, and no vector code.
struct FlightNotes {
  double bearing = 0;  ///< Degrees to the player, when the trail gun last aimed.
  float homed = 0;     ///< Degrees, in the last step.
  std::int32_t bounced = 0;
};

/// The state of the bullets that turn, slow, fall, bounce or end. Plain bullets have no part in it.
struct Flights {
  std::vector<Volley> volleys;  ///< By row.
  Column way_x, way_y;          ///< The unit vector of the heading.
  Column speed;
  Column drift_x, drift_y;
  std::vector<FlightNotes> notes;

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

  /// Follows `Bullets::compact`, whose result is `kept`.
  void compact(std::span<const std::uint32_t> kept);
};

}  // namespace sortie::stage
