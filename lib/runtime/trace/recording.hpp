#pragma once

#include <cstdint>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie {

/// One row of a recording.
struct Sample {
  std::uint32_t id = 0;  ///< Ids are numbered in the order that they first appear.
  Vec2 position;
  Vec2 velocity;
  float rotation = 0;  ///< Degrees.
};

/// The rows of one tick.
struct Snapshot {
  std::int64_t tick = -1;
  std::vector<Sample> samples;
};

/// A trace to play back. It may be far larger than memory, so it is read a tick at a time.
class Recording {
 public:
  virtual ~Recording() = default;
  /// Reads the snapshot at `offset`, which starts at 0, and moves that on. False at the end.
  /// Safe from any thread.
  virtual bool read(std::uint64_t& offset, Snapshot& snapshot) const = 0;

  /// How far the rounding of both its ends can change the length of a move, in pixels.
  [[nodiscard]] double rounding() const {
    double diagonal = 1.5;
    for (int digit = 0; digit < decimals && digit < 4; ++digit) diagonal /= 10;
    return diagonal;
  }

  std::int64_t first_tick = -1;
  std::int64_t last_tick = 0;
  int decimals = 0;  ///< The most that a position is written with. Counted only with velocities.
  bool has_velocity = false;
  bool has_rotation = false;
};

}  // namespace sortie
