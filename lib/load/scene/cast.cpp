#include "load/scene/cast.hpp"

#include "load/scene/timeline.hpp"

namespace sortie::scene {

Cast::Cast(Files& files, Diagnostics& diagnostics, double tick_rate, std::uint64_t seed)
    : loader_(std::make_unique<Loader>(files, diagnostics, Registry::with(files, {}), tick_rate,
                                       seed)) {}

Cast::~Cast() = default;

AgentId Cast::add_agent(std::string_view id, const Node& agent) {
  if (loader_->hides(agent, "groups")) doubt_ids();
  const AgentId added =
      loader_->declare(keep_text(loader_->files, id), agent.span(), agent).agents.first;
  loader_->roster.enrol(added);
  return added;
}

AgentId Cast::add_puppet(std::string_view id, Span where) {
  const AgentId added = loader_->declare(keep_text(loader_->files, id), where, {}).agents.first;
  loader_->roster.enrol(added);
  return added;
}

void Cast::doubt_ids() { loader_->doubts_names = true; }

std::shared_ptr<const Model> Cast::finish() {
  loader_->read_first_loadouts();
  Timeline timeline(*loader_, false);
  for (const Block& block : loader_->model->blocks) {
    if (loader_->model->loadouts[block.loadout].formations != 0) {
      timeline.put({block.agents, block.loadout});
    }
  }
  timeline.settle(0);
  check_loadouts(*loader_);
  return loader_->model;
}

bool Cast::is_named(AgentId agent) const { return loader_->named.contains(agent); }

}  // namespace sortie::scene
