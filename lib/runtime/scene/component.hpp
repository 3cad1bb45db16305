#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>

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
  Interval range;                     ///< Of the value, the distance, or the seconds in the state.
  double min_cosine = -1;             ///< Of the angle between its course and what it `sees`.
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
  Memory& memory;   ///< Its `flag` is cleared whenever the mover takes the agent over.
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
  bool is_on = true;  ///< It is enabled, and names the leader or target that it needs.
  bool has_when = false;
  bool has_memory = false;
  float weight = 1;
  std::vector<Condition> conditions;  ///< Those that are tested on every tick.
  std::vector<ValueTest> value_tests;

  std::optional<Target> target;  ///< For a formation, its leader.
  bool needs_target = false;
  Place target_place;

  bool has_neighbours = false;
  std::uint32_t group = kNone;  ///< Of the neighbours; without one, all agents are.
  float radius = kUnlimited;

  // One of these three, as `drive` has it.
  SteerRows steer_rows = ask_behaviours;
  std::shared_ptr<const Mover> mover;
  std::shared_ptr<const Formation> formation;
  // What `steer_rows` works from.
  std::shared_ptr<const Behaviour> behaviour;
  std::vector<float> reals;
  std::vector<double> numbers;

  Orbit orbit;
  std::optional<Goal> goal;
  bool navigates = false;    ///< `find_ways` leaves its intent in its memory's `second`.
  bool stops_short = false;  ///< Its intent shrinks for its last step.
  bool shakes = false;       ///< By its very rule, of which loading has warned already.
  bool debug_draw = false;
  void (*mark)(const Body&, const Memory&, std::vector<Mark>&) = nullptr;
  std::uint32_t memory_at = 0;  ///< Among its agent's.

  /// Whether it is on for an agent with these values, if its other conditions allow.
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

/// All that a file says of an agent but its pose and its values. An event that sets any other field
/// moves the agent to another loadout.
struct AgentDef {
  std::uint32_t block = 0;
  Traits traits;
  bool is_hosted = false;    ///< Only `World::move` moves it, and it is nobody's neighbour.
  bool is_recorded = false;  ///< Only the model's recording moves it.
  bool has_goal = false;     ///< One of its components has.
  bool slides = false;
  SlideMode slide_mode = SlideMode::grounded;
  bool is_solid = false;
  std::optional<Avoidance> avoidance;
  float acceleration = 0;  ///< Pixels a second, each second. 0: none.
  /// The share of the way to the intended velocity that it goes in a tick. 0: none.
  float smoothing = 0;
  float full_intent = 0;  ///< A sum of intents that is shorter than this slows it. 0: none does.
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
  /// Whether its moves wait for `move_crowd`.
  [[nodiscard]] bool minds_others() const { return is_solid || avoidance; }

  /// With no group, whether it counts among all agents.
  [[nodiscard]] bool is_in(std::uint32_t group) const {
    return group == kNone ? !is_hosted : std::binary_search(groups.begin(), groups.end(), group);
  }
};

}  // namespace sortie::scene
