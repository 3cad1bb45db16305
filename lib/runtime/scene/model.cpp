#include "runtime/scene/model.hpp"

#include <array>
#include <charconv>

namespace sortie::scene {

std::uint32_t Block::member_numbered(std::uint32_t number) const {
  if (numbers.empty()) return number < size() ? number : kNone;
  const auto found = std::lower_bound(numbers.begin(), numbers.end(), number);
  return found != numbers.end() && *found == number
             ? static_cast<std::uint32_t>(found - numbers.begin())
             : kNone;
}

void Block::append_id(std::uint32_t member, std::string& out) const {
  out += id;
  if (!is_counted && member == 0) return;
  if (!is_counted) out += '#';
  if (member < numbers.size()) member = numbers[member];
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
