#pragma once

#include "runtime/math/polyline.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/trace/track.hpp"

namespace sortie::scene {

/// The fields of a built-in component. Their types and defaults are in the scene schema.
class ComponentFields : public Fields {
 public:
  /// Whether the file gives the field.
  [[nodiscard]] virtual bool has(std::string_view name) const = 0;
  /// The place of the field's value among the choices that the schema lists.
  [[nodiscard]] virtual std::size_t choice(std::string_view name) const = 0;
  /// A list of points. Every component that is made from it shares the one copy.
  [[nodiscard]] virtual std::shared_ptr<const Polyline> polyline(std::string_view name) const = 0;
  /// The rows that the component's `file` and `id` name.
  [[nodiscard]] virtual Track track() const = 0;

  [[nodiscard]] float real(std::string_view name) const { return static_cast<float>(number(name)); }
  [[nodiscard]] std::int64_t integer(std::string_view name) const {
    return static_cast<std::int64_t>(number(name));
  }
  [[nodiscard]] double number_or(std::string_view name, double otherwise) const {
    return has(name) ? number(name) : otherwise;
  }
};

/// What a component is made from.
struct ComponentDef {
  const ComponentFields& fields;
  const Model& model;
  const Block& block;
  const Traits& traits;
  bool has_own_index = false;  ///< An event has set `formation_index`, so it does not count up.
};

struct ComponentType {
  std::string name;  ///< Also names its definition in the schema.
  Drive drive;
  /// Sets the component's `steer_rows`, `behaviour`, `mover` or `formation`. Its common fields, its
  /// target and its neighbourhood are there already.
  std::function<void(const ComponentDef&, Component&)> make;
};

/// The built-in types. Each file of this folder lists its own.
std::vector<ComponentType> component_types();
std::vector<ComponentType> mover_types();
std::vector<ComponentType> formation_types();
std::vector<ComponentType> intent_types();
std::vector<ComponentType> steering_types();
std::vector<ComponentType> flocking_types();
std::vector<ComponentType> avoidance_types();

/// A behaviour made of a lambda and what it has captured.
template <class Steer>
std::shared_ptr<const Behaviour> steering_by(Steer steer) {
  struct Made final : Behaviour {
    explicit Made(Steer given) : function(std::move(given)) {}
    [[nodiscard]] Vec2 steer(const Situation& now) const override { return function(now); }
    Steer function;
  };
  return std::make_shared<Made>(std::move(steer));
}

/// The `make` of a type that has no fields of its own.
template <class Steer>
auto always(Steer steer) {
  return [behaviour = steering_by(steer)](const ComponentDef& /*def*/, Component& component) {
    component.behaviour = behaviour;
  };
}

/// Wraps a `make`, so that the component's target is also its agent's goal.
template <class Make>
auto heading_for_target(Make make) {
  return [make](const ComponentDef& def, Component& component) {
    if (component.target) component.goal = {*component.target};
    make(def, component);
  };
}

inline Vec2 to_target(const Situation& now) { return now.target.position - now.self.position; }

/// `toward` is the way from the agent to a point.
inline Vec2 seek_force(const Situation& now, Vec2 toward) {
  return normalized(toward) * now.traits.max_speed - now.velocity;
}

}  // namespace sortie::scene
