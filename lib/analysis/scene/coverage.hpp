#pragma once

#include <deque>
#include <span>
#include <string>
#include <unordered_map>

#include "runtime/scene/model.hpp"
#include "runtime/scene/state.hpp"

namespace sortie::scene {

/// Tells whether a scene's recording is long and dense enough to show that an expectation holds.
class Coverage {
 public:
  Coverage(const Model& model, const Expectation& expectation);

  /// Call at each tick that is checked, with the rows that are.
  void watch(const State& state, std::span<const Row> rows);

  /// After the run: why a miss could have gone unseen. Empty if none could.
  [[nodiscard]] std::string shortfall() const;

 private:
  /// When one recorded agent has been live. A stay is a run of ticks with no break.
  struct Stays {
    std::int64_t first_tick = 0;  ///< The start of the latest stay.
    std::int64_t last_tick = -2;
    std::int64_t longest = 0;  ///< In ticks, from first to last.
    int count = 0;
  };

  void watch_gaps(const State& state);
  [[nodiscard]] std::string too_thin() const;
  [[nodiscard]] std::string too_short() const;
  /// How long an agent must stay before it can miss the expectation.
  [[nodiscard]] std::int64_t ticks_needed() const;

  const Model* model_;
  const Expectation* expectation_;
  std::int64_t second_;  ///< In ticks.
  bool judges_moves_;    ///< The check is of the move in each single tick.
  std::int64_t ticks_ = 0;
  std::int64_t skipped_ = 0;                   ///< How many of `ticks_` have no rows.
  std::deque<std::int64_t> skipped_lately_;    ///< Within the last second.
  std::pair<std::int64_t, std::int64_t> gap_;  ///< The rows' ticks on each side of the last gap.
  bool has_thin_part_ = false;
  std::unordered_map<AgentId, Stays> stays_;
};

}  // namespace sortie::scene
