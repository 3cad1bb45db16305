// The enemies that a scene's components steer.
#include <fmt/core.h>

#include <algorithm>

#include "load/scene/hosted_agents.hpp"
#include "load/stage/roster.hpp"

namespace sortie::stage {

void read_squadrons(const Roster& roster, std::span<const SteeringEvent> events, Loading& loading) {
  Model& model = loading.model;
  const auto is_steered = [](const Entry& entry) { return entry.steered; };
  if (events.empty() && std::ranges::none_of(model.entries, is_steered)) return;

  scene::HostedAgents hosted(loading.origin.files, loading.diagnostics, model.tick_rate, model.seed,
                             model.field.pixels_per_unit);
  if (!roster.is_whole()) hosted.suppress_unknown_id_errors();
  const auto agent_of = [&](std::uint32_t index, const Node& row) {
    if (loading.diagnostics.has_errors() || (!row["avoidance"] && !row["solid"])) return row;
    return row.with_member(
        loading.origin.files,
        Node::make_number(model.enemy_of(index).radius, row.span()).with_key("radius"));
  };
  Squadrons squadrons;
  for (std::uint32_t index = 0; index < model.entries.size(); ++index) {
    const Entry& entry = model.entries[index];
    squadrons.agent_of_entry.push_back(
        entry.steered ? hosted.add_agent(entry.id, agent_of(index, *roster.spawn_of(index)->node))
                      : hosted.add_hosted(entry.id, loading.origin.files.span_at(entry.where)));
  }
  for (const SteeringEvent& event : events) {
    squadrons.agent_of_event.push_back(
        hosted.add_agent(fmt::format("{} after motion event {}", model.entries[event.entry].id,
                                     squadrons.agent_of_event.size() + 1),
                         agent_of(event.entry, *event.row)));
  }
  squadrons.agents = hosted.finish();
  for (std::uint32_t index = 0; index < model.entries.size(); ++index) {
    std::uint32_t& agent = squadrons.agent_of_entry[index];
    if (!model.entries[index].steered && !hosted.is_named(agent)) agent = kNone;
  }
  model.squadrons = std::move(squadrons);
}

}  // namespace sortie::stage
