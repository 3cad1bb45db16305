#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sortie/core/random.hpp"
#include "sortie/core/vec2.hpp"

// This header is installed: see docs/library.md.

namespace sortie::scene {

/// An agent, as others see it.
struct Body {
  Vec2 position;
  Vec2 velocity;       ///< Per second: what moved it in the last step.
  Vec2 heading{1, 0};  ///< The unit vector of its rotation.
};

/// An agent's own numbers, as its file gives them.
struct Traits {
  float radius = 0;
  float move_speed = 0;
  float mass = 0;
  float max_speed = 0;
  float max_force = 0;
  float friction = 0;
};

/// Sums over the other agents of a component's `group` within its `radius`. They are exact, so the
/// order of the agents cannot change them.
struct Neighbours {
  std::int32_t count = 0;
  Vec2 offset;     ///< The offsets from the agent to each neighbour.
  Vec2 course;     ///< The unit vectors along which they move.
  Vec2 repulsion;  ///< The unit vectors from them to us, each divided by the distance.
};

/// What one component of one agent keeps between ticks. Every field starts as zero.
struct Memory {
  Vec2 first;
  Vec2 second;
  double number = 0;
  std::int32_t count = 0;
  bool flag = false;
};

/// What a behaviour may look at for one agent in one tick.
struct Situation {
  const Body& self;
  const Traits& traits;
  Vec2 velocity;                 ///< The part of the agent's velocity that forces drive.
  const Body& target;            ///< For a type with `has_target`. A point is a body at rest.
  const Neighbours& neighbours;  ///< For a type with `has_neighbours`.
  Memory& memory;
  Random& random;  ///< The agent's own stream.
  float dt;        ///< Seconds.
};

/// One component's rule. It is shared between agents and threads, so it changes nothing but the
/// situation's `memory` and `random`.
class Behaviour {
 public:
  virtual ~Behaviour() = default;
  /// A force, or for an intent a unit direction or zero; before the component's `weight`.
  [[nodiscard]] virtual Vec2 steer(const Situation& now) const = 0;
};

/// A component's fields. One that the file leaves out has its schema's default, or else is zero.
class Fields {
 public:
  virtual ~Fields() = default;
  [[nodiscard]] virtual double number(std::string_view name) const = 0;
  [[nodiscard]] virtual bool boolean(std::string_view name) const = 0;
  [[nodiscard]] virtual std::string text(std::string_view name) const = 0;
  [[nodiscard]] virtual Vec2 point(std::string_view name) const = 0;
  [[nodiscard]] virtual std::vector<Vec2> points(std::string_view name) const = 0;
};

/// A `type` of component that a program adds to the built-in ones.
struct BehaviourType {
  std::string name;
  std::string fields = "{}";    ///< The `properties` of a JSON Schema for its own fields.
  bool is_intent = false;       ///< The behaviour yields a direction, and not a force.
  bool has_target = false;      ///< The component needs a `target`, and idles without one.
  bool has_neighbours = false;  ///< The component takes `group` and `radius`.
  std::function<std::unique_ptr<Behaviour>(const Fields&)> make;
};

}  // namespace sortie::scene
