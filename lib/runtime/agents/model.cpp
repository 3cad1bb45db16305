#include "runtime/agents/model.hpp"

#include <algorithm>

namespace sortie::scene {

bool Loadout::is_in(std::uint32_t group) const {
  return group == kNone ? !is_puppet : std::binary_search(groups.begin(), groups.end(), group);
}

void Block::append_id(AgentId agent, std::string& out) const {
  out += id;
  if (is_counted) out += std::to_string(agent - agents.first);
}

const Block& Model::block_of(AgentId agent) const {
  return *std::partition_point(blocks.begin(), blocks.end(),
                               [&](const Block& block) { return block.agents.end <= agent; });
}

std::string Model::id_of(AgentId agent) const {
  std::string id;
  block_of(agent).append_id(agent, id);
  return id;
}

}  // namespace sortie::scene
