#include "analysis/scene/motion_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/scene/cures.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/trace/recording.hpp"

namespace sortie::scene {

namespace {

template <class Test>
bool has_active(const Model& model, const State& state, Row row, Test test) {
  const AgentDef& def = model.defs[state.def[row]];
  for (ComponentSet rest = state.active[row]; rest != 0; rest &= rest - 1) {
    if (test(def.components[std::countr_zero(rest)])) return true;
  }
  return false;
}

/// Whether one vector is more than 90 degrees from another, by more than rounding.
bool is_turned(Vec2 from, Vec2 to) {
  const Vec2d a = widen(from);
  const Vec2d b = widen(to);
  return dot(a, b) < -1e-3 * std::abs(cross(a, b));
}

}  // namespace

std::string name_of(const Model& model, const Target& target) {
  if (target.agent != kNone) return in_quotes(model.id_of(target.agent));
  return fmt::format("({:g}, {:g})", target.place.position.x, target.place.position.y);
}

// At a very low rate one turn is a quarter of a second's ticks, and still no shake.
std::int64_t turns_allowed(double tick_rate) {
  return std::max<std::int64_t>(std::llround(tick_rate) / 4, 1);
}

std::int64_t stuck_ticks(double tick_rate) {
  return static_cast<std::int64_t>(std::ceil(2 * tick_rate));
}

bool JitterWatch::shakes(const Model& model, const State& state, Row row) {
  const Body& body = state.body[row];
  const std::int64_t tick = state.tick;
  const double tick_rate = model.tick_rate;
  // A move of less than this is the rounding of a float or of a trace's fourth decimal.
  const double min_move = 1e-3 + 1e-6 * (std::abs(body.position.x) + std::abs(body.position.y));
  const Vec2 velocity =
      length(widen(body.velocity)) > min_move * tick_rate ? body.velocity : Vec2{};
  // A recorded velocity is the game's own, and need not be what moved the agent.
  const bool has_moved = model.recording && model.defs[state.def[row]].is_recorded &&
                         tick == tick_ + 1 && length(body.position - position_) > min_move;
  const Vec2 move = has_moved ? body.position - position_ : Vec2{};
  if (tick == tick_ + 1 && (is_turned(velocity_, velocity) || is_turned(heading_, body.heading) ||
                            is_turned(move_, move))) {
    turns_.push_back(static_cast<std::int32_t>(tick));
  }
  velocity_ = velocity;
  heading_ = body.heading;
  position_ = body.position;
  move_ = move;
  tick_ = tick;
  if (turns_.empty()) return false;
  const std::int64_t second = std::llround(tick_rate);
  turns_.erase(turns_.begin(), std::upper_bound(turns_.begin(), turns_.end(), tick - second));
  return std::ssize(turns_) > turns_allowed(tick_rate);
}

std::string JitterWatch::fault() const {
  return fmt::format("shakes: it has turned by more than 90 degrees on {} ticks since tick {}",
                     turns_.size(), turns_.front());
}

bool MoveWatch::step(Vec2 position, std::int64_t tick) {
  if (tick != tick_ + 1) {
    *this = {};
    position_ = anchor_ = position;
    tick_ = anchor_tick_ = tick;
    return false;
  }
  move_ = length(widen(position) - widen(position_));
  position_ = position;
  tick_ = tick;
  return true;
}

std::optional<double> MoveWatch::speed_outside(const Model& model, double min, double max) {
  const double rounding = model.recording->rounding();
  const double float_error = 3e-7 * (std::abs(position_.x) + std::abs(position_.y));

  const auto ticks = static_cast<double>(tick_ - anchor_tick_);
  const double distance = length(widen(position_) - widen(anchor_));
  const double excess = distance - ticks * (max / model.tick_rate + float_error);
  if (excess > rounding) return distance / ticks * model.tick_rate;
  if (excess < 0) {  // Time spent below the limit buys no speed later.
    anchor_ = position_;
    anchor_tick_ = tick_;
  }

  const double min_move = min / model.tick_rate - float_error;
  const bool is_slow = move_ < 0.99 * min_move;
  slow_distance_ = is_slow ? slow_distance_ + move_ : 0;
  slow_ticks_ = is_slow ? slow_ticks_ + 1 : 0;
  // One move may be short because the agent bounced within the tick.
  const auto slow_ticks = static_cast<double>(slow_ticks_);
  if (!is_slow || (slow_ticks - 1) * min_move - slow_distance_ <= rounding) return {};
  return slow_distance_ / slow_ticks * model.tick_rate;
}

std::optional<Goal> Goals::of(const State& state, Row row) const {
  std::optional<Goal> goal = given_;
  if (goal) return goal;
  has_active(*model_, state, row, [&](const Component& component) {
    goal = component.goal;
    if (component.formation) goal = {{.place = {slot_of(*model_, state, row).value_or(Vec2{})}}, 1};
    return goal.has_value();
  });
  return goal;
}

bool Goals::is_reached(const State& state, Row row, const Goal& goal) {
  const auto radius_of = [&](Row each) {
    return double{model_->defs[state.def[each]].traits.radius};
  };
  const auto key_of = [](const Target& target) {
    return std::tuple(target.agent, target.place.position.x, target.place.position.y);
  };
  const std::optional<Vec2> there = position_of(goal.target, state);
  if (!there) return true;
  double beyond =
      length(widen(*there) - widen(state.body[row].position)) - std::max(goal.within, 1.0);
  if (goal.within < 0) return false;
  if (goal.target.agent != kNone) beyond -= radius_of(state.find(goal.target.agent));
  beyond -= radius_of(row);
  if (beyond <= 0) return true;

  if (std::exchange(counted_at_, state.tick) != state.tick) {
    crowds_.clear();
    for (Row each = 0; each < state.rows(); ++each) {
      if (const auto its = of(state, each))
        crowds_[key_of(its->target)] += radius_of(each) * radius_of(each);
    }
  }
  // A loose heap that has all come from one side reaches about twice as far as a tight disc.
  const double others = crowds_[key_of(goal.target)] - radius_of(row) * radius_of(row);
  return !given_ && beyond <= 2 * std::sqrt(std::max(others, 0.0));
}

std::string StuckWatch::fault(const Model& model, const State& state, Row row, Goals& goals) {
  const Vec2 at = state.body[row].position;
  const auto tick = static_cast<std::int32_t>(state.tick);
  const bool was_there = std::exchange(tick_, tick) == tick - 1;
  const std::optional<Goal> goal =
      was_there && length(at - anchor_) <= 1 ? goals.of(state, row) : std::nullopt;
  if (!goal || goals.is_reached(state, row, *goal)) {
    anchor_ = at;
    since_ = tick;
    return {};
  }
  if (tick - since_ != stuck_ticks(model.tick_rate)) return {};
  const Vec2 there = position_of(goal->target, state).value_or(at);
  return fmt::format("is stuck at ({:.1f}, {:.1f}), {:.1f} px from {}, since tick {}", at.x, at.y,
                     length(there - at), name_of(model, goal->target), since_);
}

MotionLint::MotionLint(const Model& model)
    : model_(&model), goals_(model), jitter_(model.agents()), stuck_(model.agents()) {}

void MotionLint::note(const State& state, Row row, Finding finding) {
  finding.message = fmt::format("at tick {}, {} {}", state.tick,
                                in_quotes(model_->id_of(state.agent[row])), finding.message);
  const std::pair key(model_->defs[state.def[row]].block, finding.code->name);
  findings_.try_emplace(key, std::move(finding));
}

void MotionLint::watch(const State& state) {
  const Model& model = *model_;
  for (Row row = 0; row < state.rows(); ++row) {
    JitterWatch& jitter = jitter_[state.agent[row]];
    if (jitter.shakes(model, state, row) &&
        !findings_.contains({model.defs[state.def[row]].block, code::kJitter.name})) {
      if (has_active(model, state, row, [](const Component& each) { return each.shakes; })) {
        jitter = {};
      } else {
        note(state, row, {&code::kJitter, jitter.fault(), cure_for_jitter(model, state, row)});
      }
    }
    const AgentDef& def = model.defs[state.def[row]];
    if (const Component* way = def.goal_among(state.active[row] & def.navigators);
        way != nullptr && state.wayfinding[row].has_no_way) {
      note(state, row,
           {&code::kUnreachable, "has no way to " + name_of(model, *way->target),
            fmt::format("the target is in a wall, or no gap on the way is {:g} px wide",
                        2 * def.traits.radius)});
      continue;
    }
    if (std::string fault = stuck_[state.agent[row]].fault(model, state, row, goals_);
        !fault.empty() && !findings_.contains({def.block, code::kStuck.name})) {
      note(state, row, {&code::kStuck, std::move(fault), cure_for_stuck(model, state, row)});
    }
  }
}

void MotionLint::report(const Files& files, Diagnostics& diagnostics) const {
  for (const auto& [key, finding] : findings_) {
    // One that shakes on the spot is held there by the same cause.
    if (finding.code == &code::kStuck && findings_.contains({key.first, code::kJitter.name}))
      continue;
    diagnostics.report(*finding.code, files.span_at(model_->blocks[key.first].place),
                       finding.message, finding.cure);
  }
}

}  // namespace sortie::scene
