#include "trace/scene/frames.hpp"

#include <bit>

#include "runtime/scene/motion.hpp"

namespace sortie::scene {

RunInfo info_of(const Model& model) {
  RunInfo info{.title = model.title,
               .tick_rate = model.tick_rate,
               .state_names = model.state_names,
               .extra_columns = {"slot_x", "slot_y"}};
  if (model.bounds) {
    info.field = {{}, widen(model.bounds->size)};
    info.wraps = model.bounds->mode == Bounds::Mode::wrap;
  }
  for (const Block& block : model.blocks) {
    info.looks.push_back({.radius = model.defs[block.def].traits.radius, .label = block.label()});
  }
  for (const Collider& solid : model.colliders->all()) {
    if (solid.is_wall()) {
      info.walls.push_back({solid.from, solid.to});
    } else {
      info.obstacles.push_back({solid.from, solid.radius});
    }
  }
  return info;
}

Frame FrameBuilder::frame(const World& world, FrameParts parts, Workers* workers) {
  world_ = &world;
  const State& state = world_->state();
  columns_.resize(state.rows());
  columns_.extras.resize(parts.extras ? 2 : 0);
  for (std::vector<double>& extra : columns_.extras) extra.resize(state.rows());
  in_pieces(workers, state.rows(), kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    for (auto row = static_cast<Row>(begin); row < end; ++row) fill(row, parts.extras);
  });
  columns_.state.resize(world.model().state_names.empty() ? 0 : state.rows());
  for (Row row = 0; row < columns_.state.size(); ++row)
    columns_.state[row] = state.machine[row].state;
  columns_.marks.clear();
  for (Row row = 0; row < state.rows() && parts.marks; ++row) add_marks(row);
  return columns_.view(state.tick, *this);
}

void FrameBuilder::append_id(std::size_t row, std::string& out) const {
  world_->model().blocks[def_of(row).block].append_id(world_->state().member[row], out);
}

const AgentDef& FrameBuilder::def_of(std::size_t row) const {
  return world_->model().defs[world_->state().def[row]];
}

void FrameBuilder::fill(Row row, bool with_extras) {
  const State& state = world_->state();
  const Body& body = state.body[row];
  columns_.key[row] = state.key[row];
  columns_.x[row] = body.position.x;
  columns_.y[row] = body.position.y;
  columns_.vx[row] = body.velocity.x;
  columns_.vy[row] = body.velocity.y;
  columns_.rotation[row] = degrees_of_row(state, row);
  columns_.look[row] = def_of(row).block;
  if (!with_extras) return;
  constexpr float kBlank = std::numeric_limits<float>::quiet_NaN();
  const Vec2 slot = slot_of(world_->model(), state, row).value_or(Vec2{kBlank, kBlank});
  columns_.extras[0][row] = slot.x;
  columns_.extras[1][row] = slot.y;
}

void FrameBuilder::add_marks(Row row) {
  const State& state = world_->state();
  for (ComponentSet rest = state.active[row]; rest != 0; rest &= rest - 1) {
    const Component& component = def_of(row).components[std::countr_zero(rest)];
    if (!component.debug_draw) continue;
    if (const std::optional<Vec2> slot = slot_of(world_->model(), state, row)) {
      columns_.marks.push_back({Mark::Type::slot, widen(*slot), {}});
    } else if (component.mark != nullptr) {
      component.mark(state.body[row], state.memory[state.memory_at[row] + component.memory_at],
                     columns_.marks);
    }
  }
}

}  // namespace sortie::scene
