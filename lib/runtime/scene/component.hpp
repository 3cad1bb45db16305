#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>

#include "runtime/scene/formation.hpp"
#include "runtime/scene/state.hpp"
#include "runtime/spatial/colliders.hpp"
#include "runtime/trace/frame.hpp"

namespace sortie::scene {

inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

/// How a component moves its agent, which settles the phase of a step that it runs in.
enum class Drive : std::uint8_t { mover, formation, intent, force };

/// The way that a body moves, or faces if it is at rest.
inline Vec2 course_of(const Body& body) {
  const float speed = length(body.velocity);
  return speed > 0 ? body.velocity / speed : body.heading;
}

/// An agent, or else a point.
struct Target {
  AgentId agent = kNone;
  Body place;
};

struct Interval {
  double at_least = 0;
  double below = kUnlimited;

  [[nodiscard]] bool holds(double value) const { return value >= at_least && value < below; }
};

/// One condition of a `when`.
struct Condition {
  enum class Type : std::uint8_t { value, distance_to, state, sees, after, negation };
  Type type = Type::value;
  std::uint32_t value = 0;  ///< Index into `Block::value_names`.
  Target target;
  Interval range;          ///< Bounds the value, the distance, or the seconds in the state.
  double min_cosine = -1;  ///< For `sees`: the cosine of half the field of view.
  std::vector<std::uint32_t> states;  ///< Indices into `Model::state_names`.
  std::vector<Condition> negated;     ///< A negation holds unless all of these do.
};

struct Transition {
  std::vector<std::uint32_t> from;  ///< Empty: any other state.
  std::uint32_t to = 0;
  std::vector<Condition> conditions;
};

/// A condition on a value, which changes so seldom that it is tested only then.
struct ValueTest {
  std::uint32_t value = 0;  ///< Index into `Block::value_names`.
  Interval range;
};

/// What a mover moves, in the step that ends at `tick`.
struct MoverStep {
  Body& body;
  float& rotation;  ///< As `State::rotation`.
  Memory& memory;   ///< `memory.flag` is cleared whenever the mover takes the agent over.
  std::int64_t tick;
  float dt;
};

/// Moves an agent by a rule that looks at no other: a heading, a path or a recording.
class Mover {
 public:
  virtual ~Mover() = default;
  virtual void advance(const MoverStep& step) const = 0;
  /// Puts the agent where the mover has it at its first tick. `is_placed`: it has a `position`.
  virtual void place(const MoverStep& /*step*/, bool /*is_placed*/) const {}
};

/// The fields of `flank`, `chase` and `retreat`. `Cell` holds one component's value, or the values
/// of several rows side by side.
template <template <class> class Cell>
struct IntentParameters {
  Cell<float> sign{};           ///< 1 to chase, and -1 to retreat.
  Cell<float> stop_distance{};  ///< Pixels.
  Cell<float> intensity{};      ///< A flank's strength; negative for `counter_clockwise`.
  Cell<float> lock_smoothness{};
  Cell<double> desired_distance{}, min_engage_distance{}, max_engage_distance{}, attack_range{};
  Cell<double> close_range_damp{};
  Cell<double> side_bias{};
  Cell<std::int32_t> side_hold{};  ///< Ticks between draws of the side; 0 unless that is `auto`.

  /// Every field of `self`, as a tuple of references.
  static auto members(auto& self) {
    return std::tie(self.sign, self.stop_distance, self.intensity, self.lock_smoothness,
                    self.desired_distance, self.min_engage_distance, self.max_engage_distance,
                    self.attack_range, self.close_range_damp, self.side_bias, self.side_hold);
  }
  friend bool operator==(const IntentParameters&, const IntentParameters&) = default;
};
template <class T>
using OneValue = T;

struct SteeringCall;
/// The rule of an intent or a force, for many rows at once.
using SteerRows = void (*)(const SteeringCall&);
/// The rule of a component that has a `behaviour`, which it asks about one row after another.
void ask_behaviours(const SteeringCall& call);

/// The distance from its target that a component asks for, and the one that it settles at.
struct Orbit {
  double asked = 0;
  double settled = 0;
};

/// Where a component means to bring its agent.
struct Goal {
  Target target;
  double within = 0;        ///< Pixels from the target, at which it has got there.
  std::uint32_t party = 0;  ///< Goals with the same target have the same number.
};

struct Component {
  std::string type;
  std::string name;
  Place place;
  Drive drive = Drive::force;
  bool is_on = true;  ///< The component is enabled, and names any leader or target that it needs.
  bool has_when = false;
  bool has_memory = false;
  float weight = 1;
  std::vector<Condition> conditions;  ///< The conditions that are tested on every tick.
  std::vector<ValueTest> value_tests;

  std::optional<Target> target;  ///< For a formation, its leader.
  bool needs_target = false;
  Place target_place;

  bool has_neighbours = false;
  std::uint32_t group = kNone;  ///< The group that neighbours come from; `kNone` for all agents.
  float radius = kUnlimited;

  // One of the next three is used, as `drive` says.
  SteerRows steer_rows = ask_behaviours;
  std::shared_ptr<const Mover> mover;
  std::shared_ptr<const Formation> formation;
  // What `steer_rows` works from.
  std::shared_ptr<const Behaviour> behaviour;
  std::shared_ptr<const IntentParameters<OneValue>> parameters;

  Orbit orbit;
  std::optional<Goal> goal;
  bool navigates = false;    ///< `find_ways` leaves the intent in `Memory::second`.
  bool stops_short = false;  ///< The intent shrinks in the last step, so as not to overshoot.
  bool shakes = false;       ///< The rule itself shakes, and loading has warned of that.
  bool debug_draw = false;
  void (*mark)(const Body&, const Memory&, std::vector<Mark>&) = nullptr;
  std::uint32_t memory_at = 0;  ///< Offset within the agent's memories.

  /// Whether the component is on for an agent with these values, if its other conditions allow.
  [[nodiscard]] bool is_on_with(std::span<const Memory> values) const {
    return is_on && std::all_of(value_tests.begin(), value_tests.end(), [&](const ValueTest& test) {
             return test.range.holds(values[test.value].number);
           });
  }
};

struct Avoidance {
  float time_horizon = 1;  ///< Seconds.
  std::uint32_t max_neighbours = 0;
};

/// A file's description of an agent, but for its pose and its values. An event that sets any other
/// field moves the agent to another `AgentDef`.
struct AgentDef {
  std::uint32_t block = 0;
  Traits traits;
  bool is_hosted = false;    ///< The host moves the agent, which is nobody's neighbour.
  bool is_recorded = false;  ///< Only the model's recording moves it.
  bool has_goal = false;     ///< Some component has a goal.
  bool slides = false;
  SlideMode slide_mode = SlideMode::grounded;
  bool is_solid = false;
  std::optional<Avoidance> avoidance;
  float acceleration = 0;  ///< Pixels a second, each second. 0: none.
  /// The share of the gap to the intended velocity that closes in a tick. 0: none.
  float smoothing = 0;
  float full_intent = 0;  ///< A shorter sum of intents slows the agent. 0: none does.
  bool by_priority = false;
  bool delays_intent = false;
  ComponentSet movers = 0, formations = 0, intents = 0, forces = 0, navigators = 0;
  std::uint32_t memories = 0;
  std::vector<std::uint32_t> groups;  ///< Sorted.
  std::vector<Component> components;
  std::vector<Transition> transitions;

  /// The first of these components that has a goal, or null.
  [[nodiscard]] const Component* goal_among(ComponentSet active) const {
    for (; active != 0 && has_goal; active &= active - 1) {
      if (const Component& component = components[std::countr_zero(active)]; component.goal)
        return &component;
    }
    return nullptr;
  }
  [[nodiscard]] bool eases() const { return acceleration > 0 || smoothing > 0; }
  /// Whether the agent is solid or avoids others, so that its moves wait for `move_crowd`.
  [[nodiscard]] bool is_in_crowd() const { return is_solid || avoidance; }

  /// With no group, whether it counts among all agents.
  [[nodiscard]] bool is_in(std::uint32_t group) const {
    return group == kNone ? !is_hosted : std::binary_search(groups.begin(), groups.end(), group);
  }
};

}  // namespace sortie::scene
