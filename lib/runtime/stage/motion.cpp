#include <algorithm>

#include "runtime/math/trig.hpp"
#include "runtime/stage/step.hpp"

namespace sortie::stage {
namespace {

Vec2d chord_of(const MotionPart& circle, std::int64_t age) {
  const auto point = [&](std::int64_t tick) {
    return unit_at_degrees(circle.phase + circle.angular_speed * static_cast<double>(tick));
  };
  return (point(age + 1) - point(age)) * circle.radius;
}

/// The way to an `attracted` part's target, along the axes in which the enemy moves.
Vec2d toward_target(const Step& step, const Gunner& gunner, const MotionPart& part) {
  const std::uint32_t target = part.point ? kNone : find_gunner(step.state, {part.target});
  if (!part.point && target == kNone) return {};
  const Vec2d way = normalized((part.point ? *part.point : step.state.gunners[target].position) -
                               gunner.position);
  if (gunner.parent == kNone || !step.model.entries[gunner.entry].rotates_offset) return way;
  return turned(way, unit_at_degrees(-step.state.gunners[gunner.parent].angle));
}

/// The place at the share `u` of the Catmull-Rom spline from `start` through `points`.
Vec2d on_spline(Vec2d start, std::span<const Vec2d> points, double u) {
  const auto point = [&](std::int64_t index) {
    return index <= 0 ? start : points[std::min(index, std::ssize(points)) - 1];
  };
  const double along = u * static_cast<double>(points.size());
  const auto leg = static_cast<std::int64_t>(along);
  const double s = along - static_cast<double>(leg);
  const Vec2d way = point(leg + 1) - point(leg);
  const Vec2d leaving = (point(leg + 1) - point(leg - 1)) / 2.0;
  const Vec2d arriving = (point(leg + 2) - point(leg)) / 2.0;
  return point(leg) + way * eased(Ease::ease_in_out, s) + leaving * (s * (1 - s) * (1 - s)) -
         arriving * (s * s * (1 - s));
}

/// The next move of a `to` or a `curve` part.
Vec2d timed_move(const Model& model, const MotionPart& part, const PartState& state,
                 std::int64_t age) {
  if (age >= part.ticks) return {};
  const auto place = [&](std::int64_t tick) {
    const double u = eased(part.ease, static_cast<double>(tick) / static_cast<double>(part.ticks));
    if (part.type == MotionPart::Type::to) return (state.velocity - state.start) * u;
    return on_spline(state.start,
                     std::span(model.curve_points).subspan(part.first_point, part.points), u);
  };
  return place(age + 1) - place(age);
}

Vec2d next_velocity(const Step& step, Gunner& gunner, const MotionPart& part,
                    const PartState& state) {
  const Vec2d v = state.velocity;
  switch (part.type) {
    case MotionPart::Type::linear:
      return v + part.acceleration;
    case MotionPart::Type::circular:
      return chord_of(part, gunner.motion_age);
    case MotionPart::Type::spring:
      return v + ((state.start - gunner.local) * part.stiffness - v * part.damping);
    case MotionPart::Type::attracted:
      return v + toward_target(step, gunner, part) * part.pull;
    case MotionPart::Type::to:
    case MotionPart::Type::curve:
      return timed_move(step.model, part, state, gunner.motion_age);
    case MotionPart::Type::formula:
      return event_point(step, gunner, part.velocity_formulas, part.velocity);
  }
  return v;
}

/// Advances an enemy's parts, and returns their sum under its `maxSpeed`.
Vec2d own_move(const Step& step, Gunner& gunner) {
  if (gunner.motion.count == 0) return {};
  Vec2d sum;
  for (std::uint32_t i = 0; i < gunner.motion.count; ++i) {
    const MotionPart& part = step.model.motion_parts[gunner.motion.first + i];
    PartState& state = step.state.parts[gunner.first_part + i];
    const Vec2d velocity = next_velocity(step, gunner, part, state);
    const Vec2d slowed{velocity.x * part.friction.x, velocity.y * part.friction.y};
    if (part.type != MotionPart::Type::to) state.velocity = slowed;
    sum += slowed;
  }
  ++gunner.motion_age;
  const double speed = length(sum);
  if (!std::isfinite(speed)) {
    const Entry& entry = step.model.entries[gunner.entry];
    abandon_step({.status = Status::enemy_not_finite, .place = entry.where, .subject = entry.id});
  }
  const double max = step.model.enemy_of(gunner.entry).max_speed;
  return speed > max ? sum * (max / speed) : sum;
}

void carry_joints(const Step& step) {
  for (Gunner& joint : step.state.gunners) {
    if (joint.parent == kNone) continue;
    const Vec2d position = joint_position(step.model.entries[joint.entry],
                                          step.state.gunners[joint.parent], joint.local);
    joint.velocity += position - joint.position;
    joint.position = position;
  }
}

bool overlaps_field(const Field& field, Vec2d center, double radius) {
  const Vec2d nearest = field.area().clamp(center);
  return dot(center - nearest, center - nearest) <= radius * radius;
}

}  // namespace

void start_motion(const Step& step, Gunner& gunner, Motion motion) {
  std::vector<PartState>& parts = step.state.parts;
  if (motion.count > gunner.motion.count) {
    gunner.first_part = static_cast<std::uint32_t>(parts.size());
    parts.resize(parts.size() + motion.count);
  }
  for (std::uint32_t i = 0; i < motion.count; ++i) {
    const MotionPart& part = step.model.motion_parts[motion.first + i];
    PartState& state = parts[gunner.first_part + i] = {.start = gunner.local};
    if (part.type == MotionPart::Type::formula) continue;
    state.velocity = event_point(step, gunner, part.velocity_formulas, part.velocity);
    if (!part.point || part.type == MotionPart::Type::attracted) continue;
    (part.type == MotionPart::Type::to ? state.velocity : state.start) =
        event_point(step, gunner, part.point_formulas, *part.point);
  }
  gunner.motion = motion;
  gunner.motion_age = 0;
}

Vec2d joint_position(const Entry& joint, const Gunner& parent, Vec2d offset) {
  return parent.position +
         (joint.rotates_offset ? turned(offset, unit_at_degrees(parent.angle)) : offset);
}

void move_enemies(const Step& step) {
  std::vector<Gunner>& gunners = step.state.gunners;

  // The one enemy of a gun played alone has no motion.
  if (step.model.alone) return;
  // Every part sees its target as it was before any enemy moved, so file order changes no path.
  std::vector<Vec2d>& moves = step.scratch.moves;
  moves.resize(gunners.size());
  for (std::size_t i = 1; i < gunners.size(); ++i) moves[i] = own_move(step, gunners[i]);

  for (std::size_t i = 1; i < gunners.size(); ++i) {
    Gunner& gunner = gunners[i];
    gunner.local += moves[i];
    gunner.velocity = gunner.parent == kNone ? moves[i] : Vec2d{};
    if (gunner.parent == kNone) gunner.position = gunner.local;
  }
  carry_joints(step);
  if (!step.state.squadrons) return;
  steer_squadrons(step);
  carry_joints(step);
}

void mark_departures(const Step& step) {
  if (step.model.alone) return;
  for (Gunner& gunner : std::span(step.state.gunners).subspan(1)) {
    if (gunner.is_muzzle) continue;
    const double radius = step.model.enemy_of(gunner.entry).radius;
    const bool inside = overlaps_field(step.model.field, gunner.position, radius);
    if (!gunner.entered &&
        (inside || overlaps_field(step.model.field, gunner.position - gunner.velocity, radius))) {
      gunner.entered = true;
      step.announce(StepEvent::Type::entered, gunner);
    }
    if (gunner.entered && !inside) gunner.gone = step.scratch.has_gone = true;
  }
}

}  // namespace sortie::stage
