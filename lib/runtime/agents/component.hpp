#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/source/source.hpp"
#include "runtime/agents/arrows.hpp"
#include "runtime/agents/formation.hpp"
#include "runtime/agents/state.hpp"
#include "runtime/trace/frame.hpp"

namespace sortie::scene {

inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

/// How a component moves its agent, which settles the phase of a step that it runs in.
enum class Drive : std::uint8_t { script, formation, intent, force };

/// An agent, or else a point.
struct Target {
  AgentId agent = kNone;
  Body place;
};

/// Holds while at_least <= distance < below.
struct DistanceTest {
  Target to;
  double at_least = 0;
  double below = kUnlimited;
};

/// What a script moves, in the step that ends at `tick`.
struct Stride {
  Body& body;
  float& rotation;  ///< As `State::rotation`.
  Memory& memory;   ///< Its `flag` is cleared whenever the script takes the agent over.
  std::int64_t tick;
  float dt;
};

/// Moves an agent by a rule that looks at no other.
class Script {
 public:
  virtual ~Script() = default;
  virtual void advance(const Stride& stride) const = 0;
  /// Puts the agent where the script has it at its first tick. `is_placed`: it has a `position`.
  virtual void place(const Stride& /*stride*/, bool /*is_placed*/) const {}
};

/// One agent's part in a call that serves several.
struct Errand {
  const Behaviour* behaviour;
  Memory* memory;
  Random* random;
};

/// Does what `Behaviour::steer` would for several agents' intents of one type, and faster. The
/// arrows come in as the ways to their targets, and go out as their intents.
using SteerTogether = void (*)(std::span<const Errand>, Arrows&);

/// The distance from its target that a component asks for, and the one that it settles at.
struct Orbit {
  double asked = 0;
  double settled = 0;
};

struct Component {
  std::string_view type;
  std::string_view name;
  Span span;
  Drive drive = Drive::force;
  /// It is enabled, its tests of values hold, and it has the leader or target that it needs.
  bool is_on = true;
  bool has_when = false;
  bool has_memory = false;
  float weight = 1;
  std::vector<DistanceTest> tests;
  std::optional<Target> target;  ///< For a formation, its leader.
  Span target_span;

  bool has_neighbours = false;
  std::uint32_t group = kNone;  ///< `kNone` is every agent.
  float radius = kUnlimited;

  // One of these, as `drive` has it.
  std::shared_ptr<const Behaviour> behaviour;
  std::shared_ptr<const Script> script;
  std::shared_ptr<const Formation> formation;

  SteerTogether steer_together = nullptr;
  Orbit orbit;
  bool debug_draw = false;
  void (*mark)(const Body&, const Memory&, std::vector<Mark>&) = nullptr;
  std::uint32_t memory_at = 0;  ///< Among its agent's.
};

/// All that a file says of an agent but its pose. An event's `set` moves it to another loadout.
struct Loadout {
  std::uint32_t block = 0;
  Traits traits;
  bool is_puppet = false;
  bool slides = false;
  bool by_priority = false;
  bool delays_intent = false;
  ComponentSet scripts = 0, formations = 0, intents = 0, forces = 0;
  std::uint32_t memories = 0;
  std::vector<std::uint32_t> groups;  ///< Sorted.
  std::vector<Component> components;

  /// Everyone but a puppet is in `kNone`.
  [[nodiscard]] bool is_in(std::uint32_t group) const;
};

}  // namespace sortie::scene
