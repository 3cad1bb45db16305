// Forces that keep an agent off walls and obstacles.
#include "runtime/scene/behaviours/component_type.hpp"

namespace sortie::scene {
namespace {

/// How far an agent looks for walls and obstacles, beyond its own radius.
double look_ahead(const ComponentDef& def, std::string_view field) {
  return def.fields.number_or(field, def.traits.max_speed * 0.5);
}

void make_wall_avoidance(const ComponentDef& def, Component& component) {
  const double reach = look_ahead(def, "feeler_length");
  component.behaviour = steering_by([reach, colliders = def.model.colliders](const Situation& now) {
    constexpr double kDiagonal = 0.70710678118654752;
    const Vec2d course = widen(course_of(now.self));
    const double front = now.traits.radius + reach;
    const double side = (now.traits.radius + reach / 2) * kDiagonal;
    Vec2d force;
    for (const Vec2d local : {Vec2d{front, 0}, Vec2d{side, side}, Vec2d{side, -side}}) {
      if (const auto contact =
              colliders->first_wall(widen(now.self.position), turned(local, course))) {
        force += contact->normal * ((1 - contact->share) * length(local));
      }
    }
    return narrow(force);
  });
}

void make_obstacle_avoidance(const ComponentDef& def, Component& component) {
  const double at_rest = look_ahead(def, "box_length");
  component.behaviour =
      steering_by([at_rest, colliders = def.model.colliders](const Situation& now) {
        // The push fades to nothing at the box's edge, so the edge must lie clear of the obstacle.
        constexpr double kMargin = 1.25;
        const double top_speed = now.traits.max_speed;
        const double speed = length(now.self.velocity);
        const double box = at_rest * (speed < top_speed ? 1 + speed / top_speed : 2);
        const Vec2d at = widen(now.self.position);
        const Vec2d course = widen(course_of(now.self));

        double gap = box;  // To the nearest obstacle in the box.
        double aside = 0;  // Its centre's distance from our line, as a share of its clearance.
        const auto look_at = [&](const Collider& collider) {
          const Vec2d local{dot(collider.from - at, course), cross(course, collider.from - at)};
          const double clearance = (collider.radius + now.traits.radius) * kMargin;
          if (collider.is_wall() || local.x < 0 || std::abs(local.y) >= clearance) return;
          const double entry = local.x - std::sqrt(clearance * clearance - local.y * local.y);
          if (entry >= gap) return;
          gap = entry;
          aside = local.y / clearance;
        };
        const double margin = now.traits.radius * kMargin + colliders->widest() * (kMargin - 1);
        colliders->near(at, at + course * box, margin, look_at);
        if (gap >= box) return Vec2{};

        const double closeness = 1 - std::max(gap, 0.0) / box;
        const double overlap = 1 - std::abs(aside);
        const double away = aside > 0 ? -1 : 1;  // Dead centre, it passes on its own right.
        const Vec2d local{-speed * closeness * overlap,
                          away * top_speed * (1 + 3 * closeness) * std::sqrt(overlap)};
        return narrow(turned(local, course));
      });
}

}  // namespace

std::vector<ComponentType> avoidance_types() {
  return {{"wall_avoidance", Drive::force, make_wall_avoidance},
          {"obstacle_avoidance", Drive::force, make_obstacle_avoidance}};
}

}  // namespace sortie::scene
