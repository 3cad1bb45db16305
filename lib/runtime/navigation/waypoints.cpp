#include "runtime/navigation/waypoints.hpp"

#include <algorithm>
#include <utility>

namespace sortie::navigation {

Waypoints::Waypoints(std::shared_ptr<const Colliders> colliders, double radius, const Box2d& limits)
    : colliders_(std::move(colliders)),
      clearance_(*colliders_, radius),
      limits_(limits),
      corners_(corners_of(colliders_->all(), clearance_.radius())) {
  CornerWrapper wrapper;
  for (const Corner& corner : corners_) {
    wrapper.begin(corner, clearance_.radius(), clearance_.slack());
    wrapper.face_all(*colliders_);
    for (const Bend& bend : wrapper.wrap()) {
      if (!can_stand_at(bend.point)) continue;
      points_.push_back(bend.point);
      bends_.push_back(bend);
    }
  }
  grid_ = clearance_.grid_of(points_);
  std::ranges::stable_sort(corners_, {}, [](const Corner& corner) { return corner.center.x; });
}

void Waypoints::list_within(const Box2d& box, std::vector<Waypoint>& found) const {
  found.clear();
  grid_.near(box, [&](Waypoint each) { found.push_back(each); });
  std::ranges::sort(found);
  collider_tests += std::ssize(found);
}

}  // namespace sortie::navigation
