#include <algorithm>
#include <set>

#include "trace/scene/frames.hpp"

namespace sortie::scene {
namespace {

const EventSpool* recorded_events(const Model& model) {
  const auto* spool = dynamic_cast<const Spool*>(model.recording.get());
  return spool != nullptr ? &spool->events : nullptr;
}

enum class Lifetime : bool { begins, goes_on };

void list_values(const World& world, Row row, Lifetime lifetime, EventSink& sink) {
  const Model& model = world.model();
  const State& state = world.state();
  if (row == kNone) return;
  const AgentDef& def = model.defs[state.def[row]];
  const Block& block = model.blocks[def.block];
  const std::uint32_t in_state = model.state_names.empty() ? kNone : state.machine[row].state;
  // An event may have set the radius to 0.
  const bool has_radius = def.traits.radius > 0 || (lifetime == Lifetime::goes_on &&
                                                    model.defs[block.def].traits.radius > 0);
  if (def.is_recorded || (!has_radius && block.value_names.empty() && in_state == kNone)) return;
  std::string id;
  block.append_id(state.member[row], id);
  if (has_radius) sink.take_number(state.tick, id, "radius", def.traits.radius);
  if (in_state != kNone)
    sink.take(state.tick, {.id = id, .name = "state", .value = {model.state_names[in_state]}});
  for (std::size_t index = 0; index < block.value_names.size(); ++index)
    sink.take_number(state.tick, id, block.value_names[index], state.memory_of(row)[index].number);
}

}  // namespace

void EventLister::list(const World& world, EventSink& sink) {
  const Model& model = world.model();
  const State& state = world.state();
  if (const EventSpool* recorded = recorded_events(model))
    recorded->list(recorded_, state.tick, sink);
  if (state.tick == 0) {
    for (Row row = 0; row < state.rows(); ++row) list_values(world, row, Lifetime::begins, sink);
    return;
  }
  for (const StepEvent& event : world.events()) {
    if (model.defs[model.block_of(event.subject).def].is_recorded) continue;
    if (event.type == StepEvent::Type::removed) {
      sink.take(state.tick, {Event::Type::removal, model.id_of(event.subject)});
      continue;
    }
    if (event.type == StepEvent::Type::spawned)
      sink.take(state.tick, {Event::Type::spawn, model.id_of(event.subject)});
    list_values(world, state.find(event.subject), Lifetime::begins, sink);
  }
  for (auto change = std::ranges::lower_bound(model.changes, state.tick - 1, {}, &Change::tick);
       change != model.changes.end() && change->tick < state.tick; ++change) {
    if (change->type != Change::Type::set) continue;
    for (AgentId agent = change->agents.first; agent < change->agents.end; ++agent)
      list_values(world, state.find(agent), Lifetime::goes_on, sink);
  }
}

ValueInfo EventLister::value_info(const Model& model) {
  ValueInfo info;
  std::set<std::string> names{"radius"};
  if (!model.state_names.empty()) names.emplace("state");
  for (const Block& block : model.blocks)
    names.insert(block.value_names.begin(), block.value_names.end());
  if (const EventSpool* recorded = recorded_events(model))
    info.recorded_names.assign(recorded->value_names.begin(), recorded->value_names.end());
  names.insert(info.recorded_names.begin(), info.recorded_names.end());
  info.names.assign(names.begin(), names.end());
  return info;
}

}  // namespace sortie::scene
