#include "analysis/scene/judge.hpp"

#include <fmt/core.h>

#include <utility>

#include "analysis/scene/travelled_path.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "runtime/scene/motion.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/trace/recording.hpp"

namespace sortie::scene {
namespace {

using Check = Expectation::Type;

bool remembers_agents(const Model& model, Check check) {
  return check == Check::reaches || check == Check::never_crosses_walls || check == Check::steady ||
         check == Check::never_stuck || (check == Check::speed && model.recording);
}

enum class Ground { open, edge, solid };

/// Only a level's walls have an inside. A point is in it if an odd number pass on its right.
Ground ground_at(const Model& model, Vec2d at) {
  if (!model.first_level_wall) return Ground::open;
  const double on_edge = 1e-6 + 2e-7 * (std::abs(at.x) + std::abs(at.y));  // A float's rounding.
  const Collider* const first = model.colliders->all().data() + *model.first_level_wall;
  bool is_solid = model.is_level_inverted;
  bool is_on_edge = false;
  model.colliders->near(at, {1e300, at.y}, on_edge, [&](const Collider& wall) {
    if (&wall < first || !wall.is_wall()) return;
    is_on_edge = is_on_edge || length(at - wall.nearest(at)) <= on_edge;
    const Vec2d along = wall.to - wall.from;
    if ((wall.from.y <= at.y) != (wall.to.y <= at.y) &&
        at.x < wall.from.x + along.x * (at.y - wall.from.y) / along.y) {
      is_solid = !is_solid;
    }
  });
  if (is_on_edge) return Ground::edge;
  return is_solid ? Ground::solid : Ground::open;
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

void refuse_too_many_records(const Model& model, const Files& files) {
  constexpr std::int64_t kMaxRecords = 20 * limits::kLiveThings;
  std::int64_t records = 0;
  for (const Expectation& expectation : model.expectations) {
    if (!remembers_agents(model, expectation.type)) continue;
    for (const AgentRange agents : expectation.agents) records += agents.end - agents.first;
    if (records <= kMaxRecords) continue;
    fail(code::kLimit, files.span_at(expectation.place),
         fmt::format("the expectations follow more than the limit of {} agents between them",
                     with_commas(kMaxRecords)));
  }
}

template <class Entry>
Entry& Judge::entry_of(std::vector<Entry>& entries, AgentId agent) {
  const std::vector<AgentRange>& ranges = expectation_->agents;
  for (std::size_t i = first_record_.size(); i < ranges.size(); ++i) {
    first_record_.push_back(entries.size());
    entries.resize(entries.size() + (ranges[i].end - ranges[i].first));
  }
  const auto range = std::partition_point(ranges.begin(), ranges.end(),
                                          [&](AgentRange each) { return each.end <= agent; });
  return entries[first_record_[range - ranges.begin()] + (agent - range->first)];
}

void Judge::choose_rows(const State& state, std::vector<Row>& rows) const {
  const Expectation& expectation = *expectation_;
  rows.clear();
  // A recorded speed is measured from the tick before.
  const int lead = model_->recording && expectation.type == Check::speed ? 1 : 0;
  if (!miss_.empty() || state.tick < expectation.from - lead || state.tick > expectation.to) return;
  if (model_->recording) {
    for (Row row = 0; row < state.rows(); ++row) {
      const auto range =
          std::partition_point(expectation.agents.begin(), expectation.agents.end(),
                               [&](AgentRange each) { return each.end <= state.agent[row]; });
      if (range != expectation.agents.end() && range->first <= state.agent[row] &&
          model_->defs[state.def[row]].is_in(expectation.group)) {
        rows.push_back(row);
      }
    }
    return;
  }
  for (const AgentRange agents : expectation.agents) {
    // With no recording, rows are in the order of their agents' numbers.
    auto row =
        static_cast<Row>(std::lower_bound(state.agent.begin(), state.agent.end(), agents.first) -
                         state.agent.begin());
    for (; row < state.rows() && state.agent[row] < agents.end; ++row) {
      if (model_->defs[state.def[row]].is_in(expectation.group)) rows.push_back(row);
    }
  }
}

void Judge::miss(const State& state, Row row, const std::string& fault) {
  miss_ = fmt::format("at tick {}, {} {}", state.tick, in_quotes(model_->id_of(state.agent[row])),
                      fault);
}

std::int64_t Judge::watch(const State& state, std::span<const Row> rows, NearestFinder& finder,
                          Workers* workers) {
  const Expectation& expectation = *expectation_;
  if (rows.empty()) return 0;
  if (state.tick < expectation.from) {
    for (const Row row : rows) {
      entry_of(moves_, state.agent[row]).step(state.body[row].position, state.tick);
    }
    return 0;
  }
  coverage_.watch(state, rows);
  if (expectation.type == Check::never_overlaps) return look_for_overlap(state, rows);
  if (expectation.type != Check::min_separation) {
    for (std::size_t i = 0; i < rows.size() && miss_.empty(); ++i) {
      has_checked_ =
          has_checked_ || expectation.type != Check::never_stuck || goals_.of(state, rows[i]);
      if (const std::string fault = fault_of(state, rows[i]); !fault.empty())
        miss(state, rows[i], fault);
    }
    return 0;
  }
  has_checked_ = has_checked_ || rows.size() > 1;
  double min = expectation.min;
  const auto pairs = finder.lower(
      state, rows, {&min, 1}, [](Row) { return 0; }, workers);
  if (is_within(expectation, min)) return 0;
  const auto [first, second] = std::minmax(pairs.back().row, pairs.back().other);
  miss(state, first,
       fmt::format("is {:.4f} px from {}: {}", min, in_quotes(model_->id_of(state.agent[second])),
                   limit_passed(expectation, min)));
  return 0;
}

std::int64_t Judge::look_for_overlap(const State& state, std::span<const Row> rows) {
  constexpr double kAllowed = 0.95;
  const auto radius_of = [&](Row row) {
    return double{model_->defs[state.def[row]].traits.radius};
  };
  double widest = 0;
  for (const Row row : rows) widest = std::max(widest, radius_of(row));
  if (widest == 0 || rows.size() < 2) return 0;
  has_checked_ = true;
  grid_.has_courses = false;
  grid_.fit(state.body, rows, 2 * widest);
  grid_.sort(state.body, rows, nullptr);
  std::int64_t tests = 0;
  for (std::size_t i = 0; i < rows.size() && miss_.empty(); ++i) {
    const Vec2 at = state.body[rows[i]].position;
    grid_.around(at, [&](std::uint32_t place) {
      ++tests;
      const Row other = rows[grid_.items[place]];
      if (other <= rows[i] || !miss_.empty()) return;
      const double distance = length(widen(state.body[other].position) - widen(at));
      const double min_distance = kAllowed * (radius_of(rows[i]) + radius_of(other));
      if (distance >= min_distance) return;
      miss(state, rows[i],
           fmt::format("overlaps {}, {:.4f} px away: expected at least {:g}",
                       in_quotes(model_->id_of(state.agent[other])), distance, min_distance));
    });
  }
  return tests;
}

std::string Judge::fault_of(const State& state, Row row) {
  const Expectation& expectation = *expectation_;
  const Body& body = state.body[row];
  const Vec2d at = widen(body.position);
  if (expectation.type == Check::never_crosses_walls) return crossing_of(state, row);
  if (expectation.type == Check::steady) {
    JitterWatch& jitter = entry_of(jitter_, state.agent[row]);
    return jitter.shakes(*model_, state, row) ? jitter.fault() : "";
  }
  if (expectation.type == Check::never_stuck) {
    return entry_of(stuck_, state.agent[row]).fault(*model_, state, row, goals_);
  }
  if (expectation.type == Check::state) {
    const std::uint32_t now = state.machine[row].state;
    if (now == expectation.state) return {};
    return fmt::format(
        "is in {}: expected {}",
        now == kNone ? "no state" : "the state " + in_quotes(model_->state_names[now]),
        in_quotes(model_->state_names[expectation.state]));
  }
  if (expectation.type == Check::speed) return speed_fault_of(state, row);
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
    Record& record = entry_of(records_, state.agent[row]);
    if (record.nearest < 0 || distance < record.nearest)
      record = {distance, static_cast<std::int32_t>(state.tick)};
    return {};
  }
  if (goal && is_within(expectation, distance)) return {};
  const std::string what = is_slot ? "its slot" : name_of(*model_, expectation.target);
  if (!goal)
    return is_slot ? "is in no formation" : "has no distance to " + what + ", which is not there";
  return fmt::format("is {:.4f} px from {}: {}", distance, what,
                     limit_passed(expectation, distance));
}

std::string Judge::speed_fault_of(const State& state, Row row) {
  const Expectation& expectation = *expectation_;
  const Body& body = state.body[row];
  if (model_->defs[state.def[row]].is_recorded) {
    MoveWatch& moves = entry_of(moves_, state.agent[row]);
    const bool has_moved = moves.step(body.position, state.tick);
    if (!model_->recording->has_velocity) {
      if (!has_moved) return {};  // A first row has no speed.
    } else if (const auto moved =
                   has_moved ? moves.speed_outside(*model_, expectation.min, expectation.max)
                             : std::nullopt;
               moved && is_within(expectation, length(widen(body.velocity)))) {
      return fmt::format("moves at {:.4f} px/s, though its vx and vy give {:.4f}: {}", *moved,
                         length(widen(body.velocity)), limit_passed(expectation, *moved));
    }
  }
  const double speed = length(widen(body.velocity));
  if (is_within(expectation, speed)) return {};
  return fmt::format("moves at {:.4f} px/s: {}", speed, limit_passed(expectation, speed));
}

std::string Judge::crossing_of(const State& state, Row row) {
  const Body& body = state.body[row];
  const Vec2d at = widen(body.position);
  Record& record = entry_of(records_, state.agent[row]);
  const Vec2 last = std::exchange(record.last_position, body.position);
  const bool was_seen = std::exchange(record.last_tick, state.tick) == state.tick - 1;
  // A recorded velocity is the game's own, and need not be what moved the agent.
  const bool is_recorded = model_->defs[state.def[row]].is_recorded;
  std::vector<PathLeg> legs;
  if (is_recorded ? was_seen : state.tick > 0) {
    legs =
        is_recorded ? std::vector<PathLeg>{{widen(last), at}} : travelled_path(*model_, last, body);
  }
  for (const PathLeg& leg : legs) {
    const std::optional<Contact> contact =
        model_->colliders->first_wall(leg.from, leg.to - leg.from);
    if (!contact || (leg.rebounds && contact->share > 1 - 1e-9)) continue;
    const Vec2d where = leg.from + (leg.to - leg.from) * contact->share;
    return fmt::format("crosses a wall at ({:.4f}, {:.4f})", where.x, where.y);
  }
  // One straight move from open ground that meets no wall ends on open ground.
  if (record.is_clear && legs.size() == 1 && legs[0].from == widen(last) && legs[0].to == at)
    return {};
  const Ground ground = ground_at(*model_, at);
  record.is_clear = ground == Ground::open;
  if (ground != Ground::solid) return {};
  return fmt::format("is inside a wall at ({:.4f}, {:.4f})", at.x, at.y);
}

std::string Judge::unreached() const {
  for (std::size_t range = 0; range < first_record_.size() && !records_.empty(); ++range) {
    const AgentRange agents = expectation_->agents[range];
    for (AgentId agent = agents.first; agent < agents.end; ++agent) {
      const Record& best = records_[first_record_[range] + (agent - agents.first)];
      if (best.nearest < 0 ||
          (std::isfinite(best.nearest) && is_within(*expectation_, best.nearest)))
        continue;
      const std::string never = fmt::format("{} never reaches {}", in_quotes(model_->id_of(agent)),
                                            name_of(*model_, expectation_->target));
      if (std::isinf(best.nearest)) return never + ", which is not there";
      return fmt::format("{}; at tick {} it is nearest, at {:.4f} px: expected at most {:g}", never,
                         best.nearest_tick, best.nearest, expectation_->max);
    }
  }
  return {};
}

void Judge::report(const Files& files, Diagnostics& diagnostics, bool is_validating) const {
  const Expectation& expectation = *expectation_;
  if (expectation.from > model_->ticks) {
    diagnostics.report(code::kEmptyExpectation, files.span_at(expectation.place),
                       fmt::format("the run ends at tick {}, before this check begins at tick {}",
                                   model_->ticks, expectation.from));
  } else if (!has_checked_) {
    diagnostics.report(
        code::kEmptyExpectation, files.span_at(expectation.place),
        expectation.type == Check::never_stuck
            ? "none of its agents has a goal in its range of ticks: give it a `target`"
            : "too few of its agents are there in its range of ticks to check anything");
  } else if (const std::string miss = miss_.empty() ? unreached() : miss_; !miss.empty()) {
    diagnostics.report(code::kMissedExpectation, files.span_at(expectation.place), miss);
  } else if (const std::string shortfall = coverage_.shortfall(); !shortfall.empty()) {
    // The promises of release 0.2.0 have `sim` exit 0 for these two checks on such a recording.
    const bool only_warns = !is_validating && (expectation.type == Check::steady ||
                                               expectation.type == Check::never_stuck);
    diagnostics.report(only_warns ? code::kNoEffect : code::kEmptyExpectation,
                       files.span_at(expectation.place), shortfall);
  }
}

}  // namespace sortie::scene
