#include "analysis/scene/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/scene/motion_faults.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/trace/recording.hpp"

namespace sortie::scene {

Coverage::Coverage(const Model& model, const Expectation& expectation)
    : model_(&model),
      expectation_(&expectation),
      second_(std::llround(model.tick_rate)),
      judges_moves_(expectation.type == Expectation::Type::steady ||
                    expectation.type == Expectation::Type::speed ||
                    expectation.type == Expectation::Type::never_crosses_walls) {}

void Coverage::watch(const State& state, std::span<const Row> rows) {
  if (!model_->recording) return;
  const bool follows_agents = judges_moves_ || expectation_->type == Expectation::Type::never_stuck;
  bool has_recorded = false;
  for (const Row row : rows) {
    if (!model_->defs[state.def[row]].is_recorded) continue;
    has_recorded = true;
    if (!follows_agents) break;
    Stays& stays = stays_[state.agent[row]];
    if (std::exchange(stays.last_tick, state.tick) != state.tick - 1) {
      stays.first_tick = state.tick;
      ++stays.count;
    }
    stays.longest = std::max(stays.longest, state.tick - stays.first_tick);
  }
  if (has_recorded) watch_gaps(state);
}

void Coverage::watch_gaps(const State& state) {
  ++ticks_;
  const ReplayState& replay = state.replay;
  if (replay.later.tick == state.tick || has_thin_part_) return;
  ++skipped_;
  gap_ = {replay.earlier.tick, replay.later.tick};
  skipped_lately_.push_back(state.tick);
  while (skipped_lately_.size() > 1 && skipped_lately_.front() <= state.tick - second_) {
    skipped_lately_.pop_front();
  }
  has_thin_part_ = judges_moves_ ? std::ssize(skipped_lately_) > turns_allowed(model_->tick_rate)
                                 : gap_.second - gap_.first > second_;
}

std::string Coverage::too_thin() const {
  if (has_thin_part_ ||
      (judges_moves_ ? 4 * skipped_ > ticks_ : skipped_ > 0 && skipped_ == ticks_)) {
    return fmt::format("it has no rows between ticks {} and {}, and the check needs {}", gap_.first,
                       gap_.second,
                       judges_moves_    ? "three ticks in every four"
                       : has_thin_part_ ? "a row every second"
                                        : "a row in its range");
  }
  AgentId first = kNone;
  for (const auto& [agent, stays] : stays_) {
    if (stays.count > 1 && stays.longest == 0) first = std::min(first, agent);
  }
  return first == kNone ? ""
                        : in_quotes(model_->id_of(first)) + " never has rows in two ticks running";
}

std::int64_t Coverage::ticks_needed() const {
  const Recording& recording = *model_->recording;
  switch (expectation_->type) {
    case Expectation::Type::steady:  // Without these columns, the first row has nothing to turn.
      return turns_allowed(model_->tick_rate) +
             (recording.has_velocity || recording.has_rotation ? 1 : 2);
    case Expectation::Type::never_stuck:
      return stuck_ticks(model_->tick_rate);
    case Expectation::Type::speed:  // A range of one tick has the move that led to it.
      return recording.has_velocity || expectation_->from > recording.first_tick ? 0 : 1;
    default:
      return 1;
  }
}

std::string Coverage::too_short() const {
  const Recording& recording = *model_->recording;
  const std::int64_t to = expectation_->to == limits::kTicks ? model_->ticks : expectation_->to;
  if (to > recording.last_tick) {
    return fmt::format("it ends at tick {}, and the check at tick {}", recording.last_tick, to);
  }
  if (expectation_->from > 0 && expectation_->from < recording.first_tick) {
    return fmt::format("it starts at tick {}, and the check at tick {}", recording.first_tick,
                       expectation_->from);
  }
  std::int64_t longest = 0;
  for (const auto& [agent, stays] : stays_) longest = std::max(longest, stays.longest);
  if (stays_.empty() || longest >= ticks_needed()) return {};
  return fmt::format("it follows these agents for {}, and a miss takes {}",
                     counted(longest, "tick"), ticks_needed());
}

std::string Coverage::shortfall() const {
  // Whatever a recording leaves out, a target that was reached was reached.
  if (!model_->recording || expectation_->type == Expectation::Type::reaches) return {};
  const AgentId target = expectation_->target.agent;
  const bool has_recorded_target = expectation_->has_target && target != kNone &&
                                   std::ranges::count(model_->recorded_agents, target) > 0;
  if (ticks_ == 0 && !has_recorded_target) return {};
  if (const std::string why = too_thin(); !why.empty()) {
    return "the recording is too thin to show this: " + why;
  }
  const std::string why = too_short();
  return why.empty() ? why : "the recording is too short to show this: " + why;
}

}  // namespace sortie::scene
