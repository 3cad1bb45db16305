#pragma once

#include "runtime/scene/routes.hpp"
#include "runtime/scene/step.hpp"

namespace sortie::scene {

/// The run's roadmap for a radius, even in a scene with no walls. Use it from one thread only,
/// and ask again in each step.
navigation::Roadmap& roadmap_for(const Step& step, float radius);

/// One agent's way to a target, for one tick. Use it from one thread only.
class Navigator {
 public:
  /// The target is live.
  Navigator(const Step& step, Row row, const Target& target);

  /// The length of the way that it can go.
  [[nodiscard]] double remaining() const { return remaining_; }
  /// From the end of that to the target, which is more than 0 if there is no way there.
  [[nodiscard]] double shortfall() const { return shortfall_; }

  /// The move that takes it at most `stride` along the way.
  Vec2d advance(double stride);

 private:
  [[nodiscard]] Vec2d point_of(navigation::Waypoint waypoint) const {
    return waypoint == navigation::kGoal ? goal_ : map_->waypoints().point(waypoint);
  }
  [[nodiscard]] bool sees(Vec2d point) const { return map_->clearance().is_clear(from_, point); }

  void find_way(const Target& target, float radius);
  void join_route(const Route::Purpose& purpose);
  void open_route();
  bool keep_course(bool looks);
  bool choose_course(navigation::Waypoint not_this);

  const Step& step_;
  Row row_;
  Wayfinding& wayfinding_;
  Vec2d position_;
  Vec2d from_;  ///< The agent's position, moved clear of the walls.
  Vec2d target_;
  Vec2d goal_;
  navigation::Roadmap* map_ = nullptr;
  navigation::Flow* flow_ = nullptr;
  double remaining_ = 0;
  double shortfall_ = 0;
};

}  // namespace sortie::scene
