#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/scene/crowd/manoeuvre.hpp"
#include "runtime/scene/wayfinding.hpp"
#include "runtime/support/status.hpp"
#include "runtime/trace/recording.hpp"
#include "sortie/scene/behaviour.hpp"

namespace sortie::scene {

/// Every agent that a file can bring in has a number, from 0. Those that a host spawns come after.
using AgentId = std::uint32_t;

/// A place among the live agents. It changes when an earlier one goes.
using Row = std::uint32_t;

/// A set of an agent's components: bit 0 is the first listed.
using ComponentSet = std::uint32_t;

/// No agent, row, group or definition.
inline constexpr std::uint32_t kNone = UINT32_MAX;

/// How far a recording has been played.
struct ReplayState {
  std::uint64_t offset = 0;
  Snapshot earlier, later;          ///< The recorded ticks on each side of this one.
  std::vector<Sample> now, before;  ///< At the end of this step, and at its start.
  // By recorded id.
  std::vector<std::uint32_t> earlier_index;  ///< Index into `earlier`, if the id is there.
  std::vector<std::int32_t> last_seen;       ///< A tick.
};

/// Which of the model's `state_names` an agent is in, and from which tick.
struct MachineState {
  std::uint32_t state = kNone;
  std::int32_t since = 0;
};

/// Everything that changes in a run: a row for each live agent, in order of creation.
struct State {
  std::int64_t tick = 0;
  // Work done so far. `max_work` bounds each count.
  std::int64_t agent_steps = 0;
  std::int64_t pair_tests = 0;  ///< Against neighbours, walls and obstacles.
  std::size_t next_event = 0;
  ReplayState replay;
  OwnRoutes routes;
  std::vector<Manoeuvre> manoeuvres;

  std::vector<AgentId> agent;
  std::vector<std::uint32_t> member;  ///< The agent's number within its block.
  std::vector<std::uint64_t> key;     ///< A hash of the id's text.
  std::vector<std::uint32_t> def;
  std::vector<Body> body;
  /// Unwrapped radians. NaN means "that of the heading", which spares a flock its arc tangents.
  std::vector<float> rotation;
  std::vector<Vec2> drift;   ///< The velocity that was given or made by forces, which coasts.
  std::vector<Vec2> intent;  ///< The last tick's intent, for `intent_delay`.
  /// The velocity from intents, on its way there by `acceleration` or `smoothing`.
  std::vector<Vec2> eased;
  std::vector<Wayfinding> wayfinding;
  /// For `avoidance`: the agent is at its goal, or in the crowd round it.
  std::vector<std::uint8_t> has_arrived;
  std::vector<Headway> headway;  ///< Empty unless `has_crowd`.
  std::vector<MachineState> machine;
  std::vector<Random> random;
  std::vector<ComponentSet> active;      ///< The components that drive the agent now.
  std::vector<std::uint32_t> memory_at;  ///< The row's first entry in `memory`.

  /// For each row, an entry for each of its `values`, in `number`, and then its components' own.
  std::vector<Memory> memory;
  std::vector<Row> row_of;  ///< By agent, up to the last that has lived.

  bool has_crowd = false;                  ///< As `Model::has_crowd`.
  bool has_gaps = false;                   ///< Some rows are of agents that have gone.
  std::vector<AgentId> free_ids;           ///< Past the model's own, for the host's next spawns.
  std::vector<std::uint32_t> host_spawns;  ///< By block: how many copies the host has made.

  [[nodiscard]] std::span<const Memory> memory_of(Row row) const {
    return std::span(memory).subspan(memory_at[row]);
  }
  [[nodiscard]] Row rows() const { return static_cast<Row>(agent.size()); }
  [[nodiscard]] Row find(AgentId id) const { return id < row_of.size() ? row_of[id] : kNone; }

  template <class Visit>
  void for_each_column(Visit visit) {
    visit(agent);
    visit(member);
    visit(key);
    visit(def);
    visit(body);
    visit(rotation);
    visit(drift);
    visit(intent);
    visit(eased);
    visit(wayfinding);
    visit(has_arrived);
    if (has_crowd) visit(headway);
    visit(machine);
    visit(random);
    visit(active);
    visit(memory_at);
  }
};

}  // namespace sortie::scene
