#include "runtime/math/trig.hpp"
#include "runtime/scene/behaviours/component_type.hpp"
#include "runtime/scene/motion.hpp"

namespace sortie::scene {
namespace {

class Cruise final : public Mover {
 public:
  explicit Cruise(const ComponentDef& def)
      : speed_(def.fields.real("speed")), turn_rate_(to_radians(def.fields.number("turn_rate"))) {}

  void advance(const MoverStep& step) const override {
    Body& body = step.body;
    if (turn_rate_ != 0) {
      const double before =
          std::isnan(step.rotation) ? radians_of(widen(body.heading)) : step.rotation;
      turn_to(body, step.rotation, before + turn_rate_ * step.dt);
    }
    body.velocity = body.heading * speed_;
    body.position += body.velocity * step.dt;
  }

 private:
  float speed_;
  double turn_rate_;  ///< Radians a second.
};

/// Its memory holds the distance gone along the route, and whether it is on the route yet.
class Path final : public Mover {
 public:
  explicit Path(const ComponentDef& def)
      : route_(def.fields.polyline("points")),
        step_(def.fields.number_or("speed", def.traits.move_speed) / def.model.tick_rate),
        rate_(def.model.tick_rate),
        loops_(def.fields.boolean("loop")),
        faces_(def.fields.boolean("face")) {}

  void place(const MoverStep& step, bool is_placed) const override {
    if (!is_placed) step.body.position = narrow((*route_)[0]);
  }

  void advance(const MoverStep& step) const override {
    double& gone = step.memory.number;
    const Vec2d from = step.memory.flag ? route_->at(gone, loops_) : widen(step.body.position);
    const Vec2d to_route = route_->at(gone, loops_) - from;
    const double left = step_ - length(to_route);
    Vec2d to = from + normalized(to_route) * step_;
    if (left >= 0) {
      const double total = route_->total(loops_);
      gone = loops_ && total > 0 ? std::fmod(gone + left, total) : std::min(gone + left, total);
      step.memory.flag = true;
      to = route_->at(gone, loops_);
    }
    Body& body = step.body;
    body.position = narrow(to);
    body.velocity = narrow((to - from) * rate_);
    const float speed = length(body.velocity);
    if (faces_ && speed > 0) face(body, step.rotation, body.velocity, speed);
  }

 private:
  std::shared_ptr<const Polyline> route_;
  double step_;  ///< Pixels a tick.
  double rate_;
  bool loops_;
  bool faces_;
};

class Replay final : public Mover {
 public:
  explicit Replay(const ComponentDef& def)
      : track_(def.fields.track()),
        rate_(def.model.tick_rate),
        faces_(def.fields.boolean("face")) {}

  void place(const MoverStep& step, bool /*is_placed*/) const override {
    const TrackPose pose = track_.at(step.tick);
    step.body.position = narrow(pose.position);
    if (track_.has_rotation()) turn_to(step.body, step.rotation, to_radians(pose.rotation));
  }

  void advance(const MoverStep& step) const override {
    Body& body = step.body;
    body.velocity =
        narrow((track_.at(step.tick).position - track_.at(step.tick - 1).position) * rate_);
    const float speed = length(body.velocity);
    if (faces_ && speed > 0) face(body, step.rotation, body.velocity, speed);
    place(step, true);
  }

 private:
  Track track_;
  double rate_;
  bool faces_;
};

template <class Type, bool kHasMemory = false>
void make_mover(const ComponentDef& def, Component& component) {
  component.has_memory = kHasMemory;
  component.mover = std::make_shared<Type>(def);
}

}  // namespace

std::vector<ComponentType> mover_types() {
  return {{"cruise", Drive::mover, make_mover<Cruise>},
          {"path", Drive::mover, make_mover<Path, true>},
          {"track", Drive::mover, make_mover<Replay>}};
}

}  // namespace sortie::scene
