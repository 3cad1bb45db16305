#include "load/scene/hosted_agents.hpp"

#include "load/scene/timeline.hpp"

namespace sortie::scene {

HostedAgents::HostedAgents(Files& files, Diagnostics& diagnostics, double tick_rate,
                           std::uint64_t seed, double pixels_per_unit)
    : loader_(std::make_unique<Loader>(files, diagnostics, Registry::with(files, {}), tick_rate,
                                       seed)) {
  loader_->pixels_per_unit = pixels_per_unit;
}

HostedAgents::~HostedAgents() = default;

AgentId HostedAgents::add_agent(std::string_view id, const Node& agent) {
  if (loader_->hides(agent, "groups")) suppress_unknown_id_errors();
  const AgentId added = loader_->declare(id, agent.span(), agent).agents.first;
  loader_->roster.enrol(added);
  return added;
}

AgentId HostedAgents::add_hosted(std::string_view id, Span where) {
  const AgentId added = loader_->declare(id, where, {}).agents.first;
  loader_->roster.enrol(added);
  return added;
}

void HostedAgents::suppress_unknown_id_errors() { loader_->may_lack_ids = true; }

std::shared_ptr<const Model> HostedAgents::finish() {
  loader_->read_first_defs();
  Timeline timeline(*loader_, false);
  for (const Block& block : loader_->model->blocks) {
    if (loader_->model->defs[block.def].formations != 0) {
      timeline.put({block.agents, block.def, std::make_shared<std::vector<Memory>>(block.values)});
    }
  }
  timeline.settle(0);
  check_defs(*loader_);
  return loader_->model;
}

bool HostedAgents::is_named(AgentId agent) const { return loader_->named.contains(agent); }

}  // namespace sortie::scene
