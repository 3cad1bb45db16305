#include "analysis/scene/tally.hpp"

#include <bit>
#include <numeric>

#include "runtime/scene/motion.hpp"

namespace sortie::scene {
namespace {

/// Its slot, or else the target of its first active component that has one.
std::optional<Vec2> goal_of(const Model& model, const State& state, Row row) {
  const AgentDef& def = model.defs[state.def[row]];
  for (ComponentSet rest = state.active[row]; rest != 0; rest &= rest - 1) {
    const Component& component = def.components[std::countr_zero(rest)];
    if (!component.target) continue;
    return component.formation ? slot_of(model, state, row) : position_of(*component.target, state);
  }
  return {};
}

}  // namespace

Tally::Tally(const Model& model)
    : model_(&model), records_(model.agents()), closest_(model.blocks.size(), kUnlimited) {}

void Tally::note(const State& state, Row row) {
  Record& record = records_[state.agent[row]];
  const Body& body = state.body[row];
  const float speed = length(body.velocity);
  const auto tick = static_cast<std::int32_t>(state.tick);
  if (tick > 0) record.path += speed / model_->tick_rate;
  record.top_speed = std::max(record.top_speed, speed);

  double change = speed;  // Pixels a second.
  if (const std::optional<Vec2> goal = goal_of(*model_, state, row)) {
    const float gap = length(*goal - body.position);
    change = record.last_tick < 0 ? 0 : std::abs(gap - record.gap) * model_->tick_rate;
    record.gap = gap;
  }
  if (change > std::min(1.0, record.top_speed * 0.01)) record.unsettled = tick;
  record.shakes = record.jitter.shakes(*model_, state, row);
  if (record.shakes) record.unsettled = std::max(record.unsettled, record.jitter.last_turn());
  record.last_tick = tick;
}

void Tally::watch(const State& state, NearestFinder& finder, Workers* workers) {
  in_pieces(workers, state.rows(), kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<Row>(begin); row < end; ++row) note(state, row);
  });
  if (rows_.size() != state.rows()) {
    rows_.resize(state.rows());
    std::iota(rows_.begin(), rows_.end(), 0);
  }
  finder.lower(
      state, rows_, closest_, [&](Row row) { return model_->defs[state.def[row]].block; }, workers);
}

FigureTable Tally::table() const {
  FigureTable table{.name = "agents"};
  for (std::size_t index = 0; index < model_->blocks.size(); ++index) {
    const Block& block = model_->blocks[index];
    double path = 0;
    double top_speed = 0;
    std::int64_t settled = 0;
    bool settles = true;
    for (const Record& record : std::span(records_).subspan(block.agents.first, block.size())) {
      path += record.path;
      top_speed = std::max<double>(top_speed, record.top_speed);
      settled = std::max<std::int64_t>(settled, record.unsettled);
      settles = settles && !record.shakes && record.unsettled < record.last_tick;
    }
    const double closest = closest_[index];
    table.rows.push_back({{"id", block.label()},
                          {"count", std::int64_t{block.size()}},
                          {"path_length", path / block.size()},
                          {"top_speed", top_speed},
                          {"closest_approach", std::isinf(closest) ? Figure::Value() : closest},
                          {"settling_tick", settles ? settled : Figure::Value()}});
  }
  return table;
}

}  // namespace sortie::scene
