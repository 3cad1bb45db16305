#pragma once

#include <cstdint>

#include "runtime/math/box.hpp"

namespace sortie {

/// The passage of a bullet or a body through one step: a circle that moves evenly or, for a laser,
/// a capsule that also turns evenly. Hits, heat maps and `dodge` all judge by these.
struct SweptShape {
  std::uint64_t id = 0;  ///< The bullet's, for its whole life. Ids rise in order of birth.
  Vec2d to;
  Vec2d move;  ///< Zero for a newborn.
  double radius = 0;
  bool newborn = false;  ///< It exists only at the step's last moment.
  bool gone = false;     ///< This was its last step.
  bool certain = false;  ///< With fire held, it happens exactly so whatever the player does.

  Vec2d beam;       ///< From a laser's position to its tip, at the end of the step.
  double turn = 0;  ///< Degrees that it turned by in the step.

  [[nodiscard]] bool is_laser() const { return beam != Vec2d{}; }
  [[nodiscard]] Vec2d from() const { return to - move; }

  /// Holds all that is within `reach` of the bullet's edge.
  [[nodiscard]] Box2d bounds(double reach) const {
    return (is_laser() ? laser_bounds() : Box2d::around(from(), to)).grown(radius).grown(reach);
  }

  /// The square of the least distance from the bullet's centre to a point that moves evenly from
  /// `start` to `end` in the same step.
  [[nodiscard]] double squared_miss(Vec2d start, Vec2d end) const {
    if (is_laser()) return squared_laser_miss(start, end);
    const Vec2d last = to - end;
    if (newborn) return dot(last, last);
    const Vec2d first = from() - start;
    const Vec2d way = last - first;
    const double approach = -dot(first, way);
    if (approach <= 0) return dot(first, first);
    const double pace = dot(way, way);
    return approach >= pace ? dot(last, last) : cross(first, way) * cross(first, way) / pace;
  }

  /// Whether such a point comes within `reach` of the bullet's edge.
  [[nodiscard]] bool meets(Vec2d start, Vec2d end, double reach) const {
    if (is_laser()) return laser_meets(start, end, radius + reach);
    return squared_miss(start, end) <= (radius + reach) * (radius + reach);
  }

  /// No part of a laser moves further than this in the step, as seen by one who moves by `own`.
  [[nodiscard]] double laser_pace(Vec2d own) const;
  /// `meets` may take a miss by this share of `laser_pace` for a hit, and never a hit for a miss.
  static constexpr double kLaserTolerance = 1.0 / 4096;

  /// Calls `visit(position, tip)` for a laser at moments of the step that are at most `gap` apart,
  /// up to 64 of them, as seen by one who moves by `own`.
  template <class Visit>
  void each_moment(Vec2d own, double gap, Visit visit) const {
    const int moments = newborn ? 0 : static_cast<int>(std::min(laser_pace(own) / gap + 1, 63.0));
    for (int back = 0; back <= moments; ++back) {
      const double before_end = back == 0 ? 0 : 1.0 * back / moments;
      const Vec2d position = to - move * before_end - own * (1 - before_end);
      visit(position, position + beam_at(before_end));
    }
  }

  /// Whether a laser's `gap_at(before_end)` ever closes in the step. It has no closed form, but it
  /// changes no faster than `pace`, so the search skips as much as it would take to close it.
  template <class GapAt>
  static bool gap_closes(double pace, GapAt gap_at) {
    double before_end = 0;
    while (before_end <= 1) {
      const double gap = gap_at(before_end);
      if (gap <= pace * kLaserTolerance) return true;
      if (pace == 0) break;
      before_end += gap / pace;
    }
    return false;
  }

  // `before_end` runs from 1 at the start of the step to 0 at its end.
  [[nodiscard]] Vec2d beam_at(double before_end) const;
  [[nodiscard]] double laser_distance(Vec2d start, Vec2d end, double before_end) const;
  [[nodiscard]] Box2d laser_bounds() const;
  [[nodiscard]] double squared_laser_miss(Vec2d start, Vec2d end) const;
  [[nodiscard]] bool laser_meets(Vec2d start, Vec2d end, double reach) const;
};

}  // namespace sortie
