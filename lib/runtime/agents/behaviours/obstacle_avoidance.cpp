#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_obstacle_avoidance(const Reading& reading, Component& component) {
  const double at_rest = look_ahead(reading, "box_length");
  component.behaviour =
      steering_by([at_rest, terrain = reading.model.terrain](const Situation& now) {
        // The push fades to nothing at the box's edge, so the edge must lie clear of the obstacle.
        constexpr double kMargin = 1.25;
        const double top_speed = now.traits.max_speed;
        const double speed = length(now.self.velocity);
        const double box = at_rest * (speed < top_speed ? 1 + speed / top_speed : 2);
        const Vec2d at = widen(now.self.position);
        const Vec2d course = widen(course_of(now.self));

        double gap = box;  // To the nearest obstacle in the box.
        double aside = 0;  // Its centre's distance from our line, as a share of its clearance.
        const auto look_at = [&](const Solid& solid) {
          const Vec2d local{dot(solid.from - at, course), cross(course, solid.from - at)};
          const double clearance = (solid.radius + now.traits.radius) * kMargin;
          if (solid.is_wall() || local.x < 0 || std::abs(local.y) >= clearance) return;
          const double entry = local.x - std::sqrt(clearance * clearance - local.y * local.y);
          if (entry >= gap) return;
          gap = entry;
          aside = local.y / clearance;
        };
        const double margin = now.traits.radius * kMargin + terrain->widest() * (kMargin - 1);
        terrain->near(at, at + course * box, margin, look_at);
        if (gap >= box) return Vec2{};

        const double closeness = 1 - std::max(gap, 0.0) / box;
        const double overlap = 1 - std::abs(aside);
        const double away = aside > 0 ? -1 : 1;  // Dead centre, it passes on its own right.
        const Vec2d local{-speed * closeness * overlap,
                          away * top_speed * (1 + 3 * closeness) * std::sqrt(overlap)};
        return narrow(turned(local, course));
      });
}

}  // namespace sortie::scene
