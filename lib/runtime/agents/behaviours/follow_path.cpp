#include "runtime/agents/behaviours/forces.hpp"

namespace sortie::scene {

void load_follow_path(const Reading& reading, Component& component) {
  const float near = reading.fields.real("waypoint_radius");
  const float deceleration = reading.fields.real("deceleration");
  const bool loops = reading.fields.boolean("loop");
  if (!loops) check_arrival(reading, component);
  component.has_memory = true;
  component.behaviour =
      steering_by([=, points = reading.fields.points("points")](const Situation& now) {
        const Vec2 at = now.self.position;
        const auto size = static_cast<std::int32_t>(points.size());
        std::int32_t& next = now.memory.count;
        Vec2& leg_start = now.memory.first;
        if (!now.memory.flag) leg_start = at;
        now.memory.flag = true;

        const auto is_last = [&] { return !loops && next == size - 1; };
        for (std::int32_t passed = 0; passed < size && !is_last(); ++passed) {
          const Vec2 beyond = at - points[next];
          if (length(beyond) > near && dot(beyond, points[next] - leg_start) < 0) break;
          leg_start = points[next];
          next = (next + 1) % size;
        }
        return is_last() ? arrive_force(now, points[next] - at, deceleration)
                         : seek_force(now, points[next] - at);
      });
}

}  // namespace sortie::scene
