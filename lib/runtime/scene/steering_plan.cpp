#include "runtime/scene/steering_plan.hpp"

#include <utility>

namespace sortie::scene {
namespace {

/// Drops the last entry if it repeats the one before. Returns the index of the one that is kept.
template <class T>
std::uint32_t share_last(std::vector<T>& list) {
  if (list.size() > 1 && list.back() == list[list.size() - 2]) list.pop_back();
  return static_cast<std::uint32_t>(list.size() - 1);
}

/// Calls `add(first, entry_of)` for each `kLanes` rows in which one of `entries` has a row.
/// `entry_of` has a null for each lane with none. No two entries have the same row.
template <class Add>
void for_each_task_of(std::span<const SteeringEntry* const> entries, Add add) {
  PerLane<const SteeringEntry*> entry_of{};
  Row first = entries.front()->first / kLanes * kLanes;
  for (const SteeringEntry* entry : entries) {
    for (Row row = entry->first; row < entry->end; ++row) {
      if (row >= first + kLanes) {
        add(first, std::exchange(entry_of, {}));
        first = row / kLanes * kLanes;
      }
      entry_of[row - first] = entry;
    }
  }
  add(first, entry_of);
}

const Component& component_of(const SteeringEntry& entry) {
  return entry.def->components[entry.index];
}

void add_moves(SteeringPlan& plan, std::span<const SteeringEntry* const> entries) {
  for_each_task_of(entries, [&](Row first, const PerLane<const SteeringEntry*>& entry_of) {
    DefLanes& lanes = plan.defs.emplace_back();
    for (Row lane = 0; lane < kLanes; ++lane) {
      if (entry_of[lane] == nullptr) continue;
      const AgentDef& def = *entry_of[lane]->def;
      lanes.intents[lane] = def.intents;
      lanes.forces[lane] = def.forces;
      lanes.move_speed[lane] = def.traits.move_speed;
      lanes.full_intent[lane] = def.full_intent;
      lanes.mass[lane] = def.traits.mass;
      lanes.max_speed[lane] = def.traits.max_speed;
      lanes.max_force[lane] = def.traits.max_force;
      lanes.friction[lane] = def.traits.friction;
      lanes.by_priority[lane] = def.by_priority;
      lanes.has_goal[lane] = def.has_goal;
      lanes.moves_freely[lane] =
          !def.delays_intent && !def.eases() && !def.slides && !def.is_in_crowd();
      plan.has_intents |= def.intents != 0;
      plan.has_forces |= def.forces != 0;
      plan.has_priorities |= def.by_priority;
    }
    plan.moves.push_back({.first = first, .defs = share_last(plan.defs)});
  });
}

std::uint32_t add_parameters(SteeringPlan& plan, const PerLane<const SteeringEntry*>& entry_of) {
  using Lanes = IntentParameters<PerLane>;
  const auto copy = [&](Row lane, auto&... columns) {
    std::tie(columns[lane]...) = Lanes::members(*component_of(*entry_of[lane]).parameters);
  };
  const auto members = Lanes::members(plan.parameters.emplace_back());
  for (Row lane = 0; lane < kLanes; ++lane) {
    if (entry_of[lane] != nullptr) std::apply(copy, std::tuple_cat(std::tuple(lane), members));
  }
  return share_last(plan.parameters);
}

ComponentLanes lanes_of(const PerLane<const SteeringEntry*>& entry_of) {
  ComponentLanes lanes;
  lanes.request.fill(kNone);
  bool is_first = true;
  for (Row lane = 0; lane < kLanes; ++lane) {
    if (entry_of[lane] == nullptr) continue;
    const SteeringEntry& entry = *entry_of[lane];
    const Component& component = component_of(entry);
    lanes.bit[lane] = ComponentSet{1} << entry.index;
    lanes.weight[lane] = component.weight;
    lanes.target[lane] = entry.target;
    lanes.request[lane] = entry.request;
    lanes.memory_at[lane] = component.has_memory ? component.memory_at : kNone;
    lanes.behaviour[lane] = component.behaviour.get();
    const bool is_shared = std::exchange(is_first, false) || lanes.shared_target == entry.target;
    lanes.shared_target = is_shared ? entry.target : kNone;
  }
  return lanes;
}

void add_pass(SteeringPlan& plan, std::span<const SteeringEntry* const> entries) {
  const Component& rule = component_of(*entries.front());
  const auto first_task = static_cast<std::uint32_t>(plan.tasks.size());
  auto move = plan.moves.begin();
  for_each_task_of(entries, [&](Row first, const PerLane<const SteeringEntry*>& entry_of) {
    while (move->first != first) ++move;
    plan.components.push_back(lanes_of(entry_of));
    plan.tasks.push_back({.first = first,
                          .defs = move->defs,
                          .components = share_last(plan.components),
                          .parameters = rule.parameters ? add_parameters(plan, entry_of) : 0});
  });
  plan.passes.push_back({rule.steer_rows, rule.drive == Drive::intent, first_task,
                         static_cast<std::uint32_t>(plan.tasks.size())});
}

}  // namespace

void SteeringPlan::lay_out(std::span<const SteeringEntry> entries) {
  [](auto&... lists) { (lists.clear(), ...); }(moves, passes, tasks, defs, components, parameters);
  has_intents = has_forces = has_priorities = false;
  if (entries.empty()) return;

  // For each batch of rows, its first entry that is in no pass yet.
  std::array<const SteeringEntry*, kChunkRows> next{&entries.front()};
  std::size_t batches = 1;
  for (const SteeringEntry& entry : entries) {
    if (next[batches - 1]->first != entry.first) next[batches++] = &entry;
  }
  add_moves(*this, std::span(next).first(batches));

  while (batches > 0) {
    const Component& rule = component_of(*next[0]);
    std::array<const SteeringEntry*, kChunkRows> taken;
    std::size_t takers = 0;
    std::size_t unfinished = 0;
    for (const SteeringEntry* entry : std::span(next).first(batches)) {
      if (const Component& own = component_of(*entry);
          own.steer_rows == rule.steer_rows && own.drive == rule.drive) {
        taken[takers++] = entry;
        if (entry == &entries.back() || entry[1].first != entry->first) continue;
        ++entry;
      }
      next[unfinished++] = entry;
    }
    batches = unfinished;
    add_pass(*this, std::span(taken).first(takers));
  }
}

}  // namespace sortie::scene
