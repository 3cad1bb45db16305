#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

MotionPart read_part(const Node& written, Roster& roster, const Units& units) {
  MotionPart part{.type = written["type"].choice(kPartTypeNames, MotionPart::Type::linear),
                  .velocity = written["velocity"].point() / units.ticks};
  const Node& friction = stage_fields(written, "linearPart")["friction"];
  part.friction = friction.as_point().value_or(Vec2d{friction.number(), friction.number()});
  switch (part.type) {
    case MotionPart::Type::linear:
      part.acceleration = written["acceleration"].point() / units.ticks / units.ticks;
      break;
    case MotionPart::Type::circular:
      part.radius = written["radius"].number();
      part.angular_speed = units.rate(written["angularSpeed"]);
      part.phase = written["phase"].number();
      break;
    case MotionPart::Type::spring:
      part.point = written["anchor"].as_point();
      part.stiffness = units.acceleration(written["stiffness"]);
      part.damping = units.rate(written["damping"]);
      break;
    case MotionPart::Type::attracted: {
      const Node& target = written["target"];
      part.pull = units.acceleration(written["acceleration"]);
      part.point = target.as_point();
      if (!part.point)
        part.target = target ? roster.find(target, code::kUnknownEntry) : kPlayerEntry;
    }
  }
  return part;
}

}  // namespace

Motion read_motion(const Node& parts, Roster& roster, Loading& loading) {
  if (!parts.is_list()) return {};
  std::vector<MotionPart>& all = loading.model.motion_parts;
  const Motion motion{static_cast<std::uint32_t>(all.size()),
                      static_cast<std::uint32_t>(parts.children().size())};
  for (const Node& part : parts.children()) {
    loading.report_unnamed(part["type"], "motion");
    all.push_back(part["type"].is_number() ? MotionPart() : read_part(part, roster, loading.units));
  }
  return motion;
}

}  // namespace sortie::stage
