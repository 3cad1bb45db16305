#include "load/stage/codes.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {
namespace {

PointFormulas formulas_of_point(const Node& point, const Loading& loading) {
  return {loading.formula_of(coordinate_of(point, 0)), loading.formula_of(coordinate_of(point, 1))};
}

void read_timed_move(const Node& written, MotionPart& part, Loading& loading) {
  part.ticks = std::max<std::int64_t>(written["ticks"].integer(), 1);
  part.ease = ease_of(stage_fields(written, "toPart").choice("ease"));
  if (part.type == MotionPart::Type::to) {
    part.point = Vec2d{written["x"].number(), written["y"].number()};
    part.point_formulas = formulas_of_point(written, loading);
  }
  std::vector<Vec2d>& points = loading.model.curve_points;
  part.first_point = static_cast<std::uint32_t>(points.size());
  for (const Node& point : written["points"].children()) points.push_back(point.point());
  part.points = static_cast<std::uint32_t>(points.size()) - part.first_point;
}

MotionPart read_part(const Node& written, Roster& roster, Loading& loading) {
  const Units& units = loading.units;
  const Node& velocity = written["velocity"];
  MotionPart part{.type = written["type"].choice(kPartTypeNames, MotionPart::Type::linear),
                  .velocity = plain_parts_of(velocity) / units.ticks,
                  .velocity_formulas = formulas_of_point(velocity, loading)};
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
      if (written["anchor"]) part.point = plain_parts_of(written["anchor"]);
      part.point_formulas = formulas_of_point(written["anchor"], loading);
      part.stiffness = units.acceleration(written["stiffness"]);
      part.damping = units.rate(written["damping"]);
      break;
    case MotionPart::Type::to:
    case MotionPart::Type::curve:
      read_timed_move(written, part, loading);
      break;
    case MotionPart::Type::formula:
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
    all.push_back(part["type"].is_number() ? MotionPart() : read_part(part, roster, loading));
  }
  return motion;
}

}  // namespace sortie::stage
