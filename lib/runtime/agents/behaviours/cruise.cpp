#include "load/scene/component_type.hpp"
#include "runtime/agents/motion.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::scene {

namespace {

class Cruise final : public Script {
 public:
  explicit Cruise(const NodeFields& fields)
      : speed_(fields.real("speed")), turn_rate_(to_radians(fields.number("turn_rate"))) {}

  void advance(const Stride& stride) const override {
    Body& body = stride.body;
    if (turn_rate_ != 0) {
      const double before =
          std::isnan(stride.rotation) ? radians_of(widen(body.heading)) : stride.rotation;
      turn_to(body, stride.rotation, before + turn_rate_ * stride.dt);
    }
    body.velocity = body.heading * speed_;
    body.position += body.velocity * stride.dt;
  }

 private:
  float speed_;
  double turn_rate_;  ///< Radians a second.
};

}  // namespace

void load_cruise(const Reading& reading, Component& component) {
  component.script = std::make_shared<Cruise>(reading.fields);
}

}  // namespace sortie::scene
