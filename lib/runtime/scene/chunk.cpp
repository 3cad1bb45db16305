#include <bit>

#include "runtime/scene/plan.hpp"

namespace sortie::scene {
namespace {

class ChunkBuilder {
 public:
  ChunkBuilder(const State& state, Chunk& chunk, std::vector<SteeringEntry>& entries)
      : state_(state), chunk_(chunk), entries_(entries) {}

  ComponentSet possible_components(const AgentDef& def, Row row) {
    ComponentSet possible = 0;
    for (std::size_t i = 0; i < def.components.size(); ++i) {
      const Component& component = def.components[i];
      if (!component.is_on_with(state_.memory_of(chunk_.first + row))) continue;
      if (!component.target || is_there(*component.target)) possible |= ComponentSet{1} << i;
    }
    return possible;
  }

  void add(Batch& batch) {
    const AgentDef& def = *batch.def;
    const ComponentSet certain = add_tests(batch);
    if (def.is_hosted || def.is_recorded) return;
    for (ComponentSet rest = batch.possible; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const Component& component = def.components[index];
      for (Row row = batch.first; component.formation && row < batch.end; ++row) {
        chunk_.followers.push_back(
            {row, component.target->agent,
             component.formation->offset_of(state_.member[chunk_.first + row]),
             component.formation.get(), ComponentSet{1} << index});
      }
    }
    if (certain != batch.possible) chunk_.tested.push_back(batch);
    if (certain == 0 || (batch.possible & def.movers) != 0) chunk_.moved.push_back(batch);
    const ComponentSet steering = batch.possible & (def.intents | def.forces);
    if (steering != 0 && (certain & batch.overriding) == 0) add_steered(batch, steering);
  }

 private:
  bool is_there(const Target& target) {
    if (target.agent == kNone) return true;
    const std::pair named(target.agent, state_.find(target.agent) != kNone);
    if (chunk_.named.empty() || chunk_.named.back() != named) chunk_.named.push_back(named);
    return named.second;
  }

  /// Returns the components that need no test.
  ComponentSet add_tests(Batch& batch) {
    ComponentSet certain = batch.possible;
    batch.first_test = static_cast<std::uint32_t>(chunk_.tests.size());
    for (ComponentSet rest = batch.possible; rest != 0; rest &= rest - 1) {
      const Component& component = batch.def->components[std::countr_zero(rest)];
      if (component.conditions.empty()) continue;
      chunk_.tests.push_back({rest & (0 - rest), component.conditions});
      certain &= ~chunk_.tests.back().bit;
    }
    batch.end_test = static_cast<std::uint32_t>(chunk_.tests.size());
    return certain;
  }

  void add_steered(const Batch& batch, ComponentSet steering) {
    chunk_.steered.push_back(batch);
    for (; steering != 0; steering &= steering - 1) {
      const int index = std::countr_zero(steering);
      const Component& component = batch.def->components[index];
      entries_.push_back({batch.first, batch.end, batch.def, index,
                          component.target ? add_target(*component.target) : 0,
                          component.has_neighbours ? add_request(batch, component) : kNone});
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
                        batch.def->is_in(component.group)});
    return static_cast<std::uint32_t>(requests.size() - 1);
  }

  const State& state_;
  Chunk& chunk_;
  std::vector<SteeringEntry>& entries_;
};

}  // namespace

void lay_out_chunk(const Model& model, const State& state, Chunk& chunk,
                   std::vector<SteeringEntry>& entries) {
  [](auto&... lists) { (lists.clear(), ...); }(chunk.batches, chunk.tested, chunk.moved,
                                               chunk.steered, chunk.tests, chunk.requests,
                                               chunk.followers, chunk.named);
  chunk.targets.assign(1, {});
  chunk.is_stale = false;
  chunk.is_new = true;

  ChunkBuilder builder(state, chunk, entries);
  for (Row row = 0; row < chunk.rows; ++row) {
    const AgentDef& def = model.defs[state.def[chunk.first + row]];
    Batch* last = row > 0 && chunk.batches.back().def == &def ? &chunk.batches.back() : nullptr;
    const bool is_alike = last != nullptr && model.blocks[def.block].values.empty();
    const ComponentSet possible = is_alike ? last->possible : builder.possible_components(def, row);
    if (last != nullptr && last->possible == possible) {
      ++last->end;
    } else {
      chunk.batches.push_back({row, row + 1, &def, possible, def.movers | def.formations});
    }
  }
  for (Batch& batch : chunk.batches) builder.add(batch);
  chunk.steering.lay_out(entries);
  entries.clear();
}

}  // namespace sortie::scene
