#include "analysis/scene/judge.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "runtime/agents/motion.hpp"

namespace sortie::scene {
namespace {

using Check = Expectation::Type;

std::string name_of(const Model& model, const Target& target) {
  if (target.agent != kNone) return in_quotes(model.id_of(target.agent));
  return fmt::format("({:g}, {:g})", target.place.position.x, target.place.position.y);
}

/// Floats leave a value that is held at a limit, such as max_speed, a bit or two either side of it.
bool is_within(const Expectation& expectation, double value) {
  constexpr double kRounding = 1e-6;
  return value >= expectation.min * (1 - kRounding) && value <= expectation.max * (1 + kRounding);
}

std::string limit_passed(const Expectation& expectation, double value) {
  return value < expectation.min ? fmt::format("expected at least {:g}", expectation.min)
                                 : fmt::format("expected at most {:g}", expectation.max);
}

}  // namespace

void Judge::watch(const State& state, NearestFinder& finder, Workers* workers) {
  const Expectation& expectation = *expectation_;
  if (!miss_.empty() || state.tick < expectation.from || state.tick > expectation.to) return;
  std::vector<Row> rows;
  for (const AgentRange agents : expectation.agents) {
    // A scene's rows are in the order of their agents' numbers.
    auto row =
        static_cast<Row>(std::lower_bound(state.agent.begin(), state.agent.end(), agents.first) -
                         state.agent.begin());
    for (; row < state.rows() && state.agent[row] < agents.end; ++row) {
      if (model_->loadouts[state.loadout[row]].is_in(expectation.group)) rows.push_back(row);
    }
  }
  const auto miss = [&](Row row, const std::string& fault) {
    miss_ = fmt::format("at tick {}, {} {}", state.tick, in_quotes(model_->id_of(state.agent[row])),
                        fault);
  };
  if (expectation.type != Check::min_separation) {
    for (const Row row : rows) {
      has_checked_ = true;
      if (const std::string fault = fault_of(state, row); !fault.empty()) return miss(row, fault);
    }
    return;
  }
  has_checked_ = has_checked_ || rows.size() > 1;
  double min = expectation.min;
  const auto pairs = finder.lower(
      state, rows, {&min, 1}, [](Row) { return 0; }, workers);
  if (is_within(expectation, min)) return;
  const auto [first, second] = std::minmax(pairs.back().row, pairs.back().other);
  miss(first,
       fmt::format("is {:.4f} px from {}: {}", min, in_quotes(model_->id_of(state.agent[second])),
                   limit_passed(expectation, min)));
}

std::string Judge::fault_of(const State& state, Row row) {
  const Expectation& expectation = *expectation_;
  const Body& body = state.body[row];
  const Vec2d at = widen(body.position);
  if (expectation.type == Check::never_crosses_walls) return crossing_of(state, row);
  if (expectation.type == Check::speed) {
    const double speed = length(widen(body.velocity));
    if (is_within(expectation, speed)) return {};
    return fmt::format("moves at {:.4f} px/s: {}", speed, limit_passed(expectation, speed));
  }
  if (expectation.type == Check::inside) {
    const Vec2d min = widen(narrow(expectation.area.min));
    const Vec2d max = widen(narrow(expectation.area.min + expectation.area.size));
    if (at.x >= min.x && at.y >= min.y && at.x <= max.x && at.y <= max.y) return {};
    return fmt::format("is at ({:.4f}, {:.4f}): expected inside ({:g}, {:g}) to ({:g}, {:g})", at.x,
                       at.y, min.x, min.y, max.x, max.y);
  }

  const bool is_slot = expectation.type == Check::in_slot;
  const std::optional<Vec2> goal =
      is_slot ? slot_of(*model_, state, row) : position_of(expectation.target, state);
  const double distance = goal ? length(widen(*goal) - at) : kUnlimited;
  if (expectation.type == Check::reaches) {
    approaches_.resize(std::max<std::size_t>(approaches_.size(), state.agent[row] + 1));
    Approach& best = approaches_[state.agent[row]];
    if (best.distance < 0 || distance < best.distance) best = {distance, state.tick};
    return {};
  }
  if (goal && is_within(expectation, distance)) return {};
  const std::string what = is_slot ? "its slot" : name_of(*model_, expectation.target);
  if (!goal)
    return is_slot ? "is in no formation" : "has no distance to " + what + ", which is not there";
  return fmt::format("is {:.4f} px from {}: {}", distance, what,
                     limit_passed(expectation, distance));
}

std::string Judge::crossing_of(const State& state, Row row) {
  const Body& body = state.body[row];
  const AgentId agent = state.agent[row];
  last_positions_.resize(std::max<std::size_t>(last_positions_.size(), agent + 1), {kUnlimited, 0});
  const Vec2d to = widen(body.position);
  const Vec2d last = widen(std::exchange(last_positions_[agent], body.position));
  if (state.tick == 0) return {};
  // The last position is exact, but is not where this move began if the agent wrapped or was put.
  Vec2d from = to - widen(body.velocity) * double{model_->dt};
  if (length(from - last) <= (length(to) + length(to - from)) * 1e-6) from = last;
  const std::optional<Contact> contact = model_->terrain->first_wall(from, to - from);
  if (!contact) return {};
  const Vec2d where = from + (to - from) * contact->share;
  return fmt::format("crosses a wall at ({:.4f}, {:.4f})", where.x, where.y);
}

std::string Judge::unreached() const {
  for (AgentId agent = 0; agent < approaches_.size(); ++agent) {
    const Approach& best = approaches_[agent];
    if (best.distance < 0 ||
        (std::isfinite(best.distance) && is_within(*expectation_, best.distance)))
      continue;
    const std::string never = fmt::format("{} never reaches {}", in_quotes(model_->id_of(agent)),
                                          name_of(*model_, expectation_->target));
    if (std::isinf(best.distance)) return never + ", which is not there";
    return fmt::format("{}; at tick {} it is nearest, at {:.4f} px: expected at most {:g}", never,
                       best.tick, best.distance, expectation_->max);
  }
  return {};
}

void Judge::report(Diagnostics& diagnostics) const {
  const Expectation& expectation = *expectation_;
  if (expectation.from > model_->ticks) {
    diagnostics.report(code::kEmptyExpectation, expectation.span,
                       fmt::format("the run ends at tick {}, before this check begins at tick {}",
                                   model_->ticks, expectation.from));
  } else if (!has_checked_) {
    diagnostics.report(code::kEmptyExpectation, expectation.span,
                       "too few of its agents are there in its range of ticks to check anything");
  } else if (const std::string miss = miss_.empty() ? unreached() : miss_; !miss.empty()) {
    diagnostics.report(code::kMissedExpectation, expectation.span, miss);
  }
}

}  // namespace sortie::scene
