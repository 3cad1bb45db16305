#pragma once

#include <array>
#include <span>
#include <vector>

#include "runtime/scene/component.hpp"

// The intents and forces of a chunk, laid out for vector registers. Rows go through a rule side by
// side, each with its own numbers, so agents that are listed one by one cost no more than copies.
namespace sortie::scene {

/// The most rows in a chunk. Its working figures fit on the stack.
inline constexpr Row kChunkRows = 128;
/// Rows that are steered at once. Wider vectors divide no faster, and slow the code round them.
inline constexpr Row kLanes = 8;

template <class T>
using PerLane = std::array<T, kLanes>;

/// One component of each of `kLanes` rows. A lane whose `bit` is 0 has no part in the task.
struct ComponentLanes {
  PerLane<ComponentSet> bit{};
  PerLane<float> weight{};
  PerLane<std::uint32_t> target{};   ///< Index into `Chunk::targets`.
  PerLane<std::uint32_t> request{};  ///< Index into `Chunk::requests`, or `kNone`.
  PerLane<std::uint32_t> memory_at{};
  PerLane<const Behaviour*> behaviour{};
  std::uint32_t shared_target = kNone;  ///< The target of every lane, if they all have the same.

  friend bool operator==(const ComponentLanes&, const ComponentLanes&) = default;
};

/// The `AgentDef`s of `kLanes` rows. A row that is not steered has zeros.
struct DefLanes {
  PerLane<ComponentSet> intents{}, forces{};
  PerLane<float> move_speed{}, full_intent{}, mass{}, max_speed{}, max_force{}, friction{};
  // Flags, each 0 or 1.
  PerLane<std::uint32_t> by_priority{}, has_goal{};
  PerLane<std::uint32_t> moves_freely{};  ///< Nothing delays, eases or blocks its move.

  friend bool operator==(const DefLanes&, const DefLanes&) = default;
};

/// `kLanes` rows from `first`, and where their entries are in the plan's lists. Neighbouring tasks
/// share entries that are the same, so a crowd of copies needs little memory.
struct SteeringTask {
  Row first = 0;
  std::uint32_t defs = 0;
  std::uint32_t components = 0;
  std::uint32_t parameters = 0;
};

/// One rule, for all the rows whose next component has it. Each row's components keep their order
/// from pass to pass, and so do its random draws and the terms of its sums.
struct SteeringPass {
  SteerRows steer_rows = nullptr;
  bool is_intent = false;
  std::uint32_t first_task = 0;
  std::uint32_t end_task = 0;
};

/// An intent or a force that some rows have, before it is given to a pass.
struct SteeringEntry {
  Row first = 0;
  Row end = 0;
  const AgentDef* def = nullptr;
  int index = 0;  ///< Index into `AgentDef::components`.
  std::uint32_t target = 0;
  std::uint32_t request = kNone;
};

struct SteeringPlan {
  std::vector<SteeringTask> moves;  ///< Cover every row that is steered. They have only `defs`.
  std::vector<SteeringPass> passes;
  std::vector<SteeringTask> tasks;
  std::vector<DefLanes> defs;
  std::vector<ComponentLanes> components;
  std::vector<IntentParameters<PerLane>> parameters;
  bool has_intents = false;
  bool has_forces = false;
  bool has_priorities = false;

  /// `entries` are in the order of their rows, and then of their components.
  void lay_out(std::span<const SteeringEntry> entries);
};

}  // namespace sortie::scene
