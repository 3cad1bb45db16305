#include "runtime/agents/model.hpp"

#include <array>
#include <charconv>

namespace sortie::scene {

void Block::append_id(std::uint32_t member, std::string& out) const {
  out += id;
  if (!is_counted && member == 0) return;
  if (!is_counted) out += '#';
  std::array<char, 10> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), member).ptr);
}

const Block& Model::block_of(AgentId agent) const {
  return *std::partition_point(blocks.begin(), blocks.end(),
                               [&](const Block& block) { return block.agents.end <= agent; });
}

std::string Model::id_of(AgentId agent) const {
  std::string id;
  const Block& block = block_of(agent);
  block.append_id(agent - block.agents.first, id);
  return id;
}

}  // namespace sortie::scene
