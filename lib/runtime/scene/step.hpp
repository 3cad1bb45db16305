#pragma once

#include <atomic>
#include <span>

#include "runtime/scene/crowd/crowd.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/scene/plan.hpp"
#include "runtime/support/limits.hpp"

// The phases of `World::step`, and what they share.
namespace sortie::scene {

/// What a step may spend. Neither changes a path.
struct StepOptions {
  Workers* workers = nullptr;                       ///< Null: the caller's thread alone.
  std::int64_t max_work = limits::kDefaultMaxWork;  ///< In the whole run.
};

/// Storage that a step fills afresh.
struct Scratch {
  NeighbourSearch search;
  std::vector<std::vector<Neighbours>> neighbours;  ///< By query and asker.
  std::vector<Body> targets;                        ///< Copied before anyone is steered.
  Crowd crowd;
  std::vector<StepEvent> events;
  std::string id;
};

/// Everything that a phase works on.
struct Step {
  const Model& model;
  State& state;
  Plan& plan;
  Scratch& scratch;
  StepOptions options;

  /// Whether the run can afford `work` now. If it `recurs`, that is on every tick until the next
  /// event, so that a refusal need not wait.
  [[nodiscard]] bool can_afford(std::int64_t spent, std::int64_t work, bool recurs) const;
  [[noreturn]] void abandon_for_work(const char* kind, std::int64_t work) const;

  /// Counts this thread's tests of colliders as work, and starts that count again.
  void count_tests(const char* kind) const;

  /// Calls `work` with each chunk, on any thread, and counts its tests of colliders as work.
  template <class Work>
  void for_each_chunk(Work work) const {
    std::atomic<std::int64_t> tests = 0;
    const std::span<const Chunk> chunks = plan.chunks();
    in_pieces(options.workers, chunks.size(), kAgentsInPiece / kChunkRows,
              [&](std::size_t begin, std::size_t end) {
                for (const Chunk& chunk : chunks.subspan(begin, end - begin)) {
                  collider_tests = 0;
                  work(chunk);
                  if (collider_tests > 0 &&
                      !can_afford(state.pair_tests, tests += collider_tests, false)) {
                    abandon_for_work("tests of walls and obstacles", 0);
                  }
                }
              });
    state.pair_tests += tests;
  }
};

/// Adds the recorded agents that have a row at `tick`, and removes those that have none.
void admit_recorded(const Step& step, std::int64_t tick);
void apply_due_events(const Step& step);
/// Takes each agent's first transition that fits.
void change_states(const Step& step);
/// Brings the plan up to date, and notes which components drive each agent.
void choose_components(const Step& step);
void move_recorded(const Step& step);
void run_movers(const Step& step);
/// Works out the intent of each active `navigate`.
void find_ways(const Step& step);
void steer_from_snapshot(const Step& step);
/// Moves the agents whose `travel` has waited for the others.
void move_crowd(const Step& step);
void place_followers(const Step& step);

// Agents coming, going and changing.

/// Appends a row.
void add_agent(const Step& step, const Block& block, AgentId agent, std::uint32_t member,
               const Pose& pose);
/// Appends a row for each agent of a block, where its file puts it.
void add_block(const Step& step, const Block& block);
void enter_state(const Step& step, Row row, std::uint32_t state);
/// The agent's row stays until the next `apply_due_events`.
void remove_agent(const Step& step, AgentId agent);
void set_pose(State& state, Row row, const Pose& pose);

/// Whether every condition holds for one row.
bool all_hold(std::span<const Condition> conditions, const Model& model, const State& state,
              Row row);

}  // namespace sortie::scene
