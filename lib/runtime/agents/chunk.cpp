#include <bit>

#include "runtime/agents/plan.hpp"

namespace sortie::scene {
namespace {

class ChunkBuilder {
 public:
  ChunkBuilder(const State& state, Chunk& chunk) : state_(state), chunk_(chunk) {}

  ComponentSet possible_components(const Loadout& loadout, Row row) {
    ComponentSet possible = 0;
    for (std::size_t i = 0; i < loadout.components.size(); ++i) {
      const Component& component = loadout.components[i];
      if (!component.is_on_with(state_.memory_of(chunk_.first + row))) continue;
      if (!component.target || is_there(*component.target)) possible |= ComponentSet{1} << i;
    }
    return possible;
  }

  void add(const Batch& batch) {
    const Loadout& loadout = *batch.loadout;
    if (loadout.is_hosted || loadout.is_recorded) return;
    ComponentSet certain = 0;
    for (ComponentSet rest = batch.possible; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Component& component = loadout.components[index];
      if (component.conditions.empty()) certain |= ComponentSet{1} << index;
      for (Row row = batch.first; component.formation && row < batch.end; ++row) {
        chunk_.followers.push_back(
            {row, component.target->agent,
             component.formation->offset_of(state_.member[chunk_.first + row]),
             component.formation.get(), ComponentSet{1} << index});
      }
    }
    if (certain != batch.possible) chunk_.tested.push_back(batch);
    if (certain == 0 || (batch.possible & loadout.movers) != 0) chunk_.moved.push_back(batch);
    const ComponentSet steering = batch.possible & (loadout.intents | loadout.forces);
    if (steering != 0 && (certain & (loadout.movers | loadout.formations)) == 0) {
      add_steered(batch, steering, certain == batch.possible && std::has_single_bit(certain));
    }
  }

 private:
  bool is_there(const Target& target) {
    if (target.agent == kNone) return true;
    const std::pair named(target.agent, state_.find(target.agent) != kNone);
    if (chunk_.named.empty() || chunk_.named.back() != named) chunk_.named.push_back(named);
    return named.second;
  }

  void add_steered(const Batch& batch, ComponentSet steering, bool has_one_component) {
    const Loadout& loadout = *batch.loadout;
    const int first = std::countr_zero(steering);
    // Only the first, so that an agent's draws and sums keep their order.
    if (const Component& leading = loadout.components[first];
        leading.steer_batch != nullptr &&
        (chunk_.steer_batch == nullptr || chunk_.steer_batch == leading.steer_batch)) {
      const bool is_alone = has_one_component && leading.weight == 1 && loadout.forces == 0 &&
                            !loadout.delays_intent && !loadout.slides && !loadout.eases() &&
                            !loadout.minds_others();
      chunk_.steer_batch = leading.steer_batch;
      const std::uint32_t target = add_target(*leading.target);
      for (Row row = batch.first; row < batch.end; ++row) {
        chunk_.batched.push_back({leading.behaviour.get(), row, target, leading.memory_at,
                                  ComponentSet{1} << first,
                                  is_alone ? loadout.traits.move_speed : leading.weight, is_alone});
      }
      if (is_alone) return;
      steering &= steering - 1;
    }
    chunk_.steered.push_back(batch);
    chunk_.has_forces = chunk_.has_forces || loadout.forces != 0;
    for (; steering != 0; steering &= steering - 1) {
      const int index = std::countr_zero(steering);
      const Component& component = loadout.components[index];
      const bool is_intent = component.drive == Drive::intent;
      chunk_.tasks.push_back(
          {.behaviour = component.behaviour.get(),
           .loadout = &loadout,
           .first = batch.first,
           .end = batch.end,
           .bit = ComponentSet{1} << index,
           .weight = component.weight,
           .target = component.target ? add_target(*component.target) : 0,
           .memory_at = component.has_memory ? component.memory_at : kNone,
           .request = component.has_neighbours ? add_request(batch, component) : kNone,
           .is_intent = is_intent,
           .by_priority = !is_intent && loadout.by_priority});
    }
  }

  std::uint32_t add_target(const Target& target) {
    if (target.agent == kNone || chunk_.targets.back().agent != target.agent) {
      chunk_.targets.push_back(target);
    }
    return static_cast<std::uint32_t>(chunk_.targets.size() - 1);
  }

  /// Components of one agent with the same group and radius share one answer.
  std::uint32_t add_request(const Batch& batch, const Component& component) {
    std::vector<NeighbourRequest>& requests = chunk_.requests;
    for (auto i = static_cast<std::uint32_t>(requests.size());
         i-- > 0 && requests[i].first == batch.first;) {
      if (requests[i].group == component.group && requests[i].radius == component.radius) return i;
    }
    requests.push_back({batch.first, batch.end, component.group, component.radius,
                        batch.loadout->is_in(component.group)});
    return static_cast<std::uint32_t>(requests.size() - 1);
  }

  const State& state_;
  Chunk& chunk_;
};

}  // namespace

void lay_out_chunk(const Model& model, const State& state, Chunk& chunk) {
  [](auto&... lists) { (lists.clear(), ...); }(chunk.batches, chunk.tested, chunk.moved,
                                               chunk.steered, chunk.tasks, chunk.batched,
                                               chunk.requests, chunk.followers, chunk.named);
  chunk.targets.assign(1, {});
  chunk.steer_batch = nullptr;
  chunk.has_forces = chunk.is_stale = false;
  chunk.is_new = true;

  ChunkBuilder builder(state, chunk);
  for (Row row = 0; row < chunk.rows; ++row) {
    const Loadout& loadout = model.loadouts[state.loadout[chunk.first + row]];
    Batch* last =
        row > 0 && chunk.batches.back().loadout == &loadout ? &chunk.batches.back() : nullptr;
    const bool is_alike = last != nullptr && model.blocks[loadout.block].values.empty();
    const ComponentSet possible =
        is_alike ? last->possible : builder.possible_components(loadout, row);
    if (last != nullptr && last->possible == possible) {
      ++last->end;
    } else {
      chunk.batches.push_back({row, row + 1, &loadout, possible});
    }
  }
  for (const Batch& batch : chunk.batches) builder.add(batch);
}

}  // namespace sortie::scene
