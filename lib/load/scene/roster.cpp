#include "load/scene/roster.hpp"

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"

namespace sortie::scene {

std::optional<std::uint32_t> Roster::enrol(std::uint32_t block) {
  auto& names = blocks_[block].is_counted ? counts_ : singles_;
  const auto [entry, is_new] = names.try_emplace(blocks_[block].id, block);
  return is_new ? std::nullopt : std::optional(entry->second);
}

AgentId Roster::find(std::string_view id, std::uint32_t other_than) const {
  if (const auto single = singles_.find(id);
      single != singles_.end() && single->second != other_than) {
    return blocks_[single->second].agents.first;
  }
  constexpr std::size_t kMaxDigits = 7;
  std::uint32_t member = 0;
  std::uint32_t place = 1;
  for (std::size_t digits = 1; digits <= kMaxDigits && digits < id.size(); ++digits, place *= 10) {
    const char digit = id[id.size() - digits];
    if (digit < '0' || digit > '9') break;
    member += (digit - '0') * place;
    if (digit == '0' && digits > 1) continue;
    const auto count = counts_.find(id.substr(0, id.size() - digits));
    if (count != counts_.end() && count->second != other_than &&
        member < blocks_[count->second].size()) {
      return blocks_[count->second].agents.first + member;
    }
  }
  return kNone;
}

std::vector<AgentRange> Roster::select(std::string_view pattern) const {
  if (const AgentId agent = find(pattern); agent != kNone) return {{agent, agent + 1}};
  if (const auto count = counts_.find(pattern); count != counts_.end()) {
    return {blocks_[count->second].agents};
  }
  std::vector<AgentRange> found;
  if (!is_glob(pattern)) return found;
  const std::string_view fixed = pattern.substr(0, pattern.find_first_of("*?"));
  std::string id;
  for (const Block& block : blocks_) {
    if (!block.id.starts_with(fixed) && !fixed.starts_with(block.id)) continue;
    if (pattern.ends_with('*') && matches_glob(pattern, block.id)) {
      found.push_back(block.agents);
      continue;
    }
    for (AgentId agent = block.agents.first; agent < block.agents.end; ++agent) {
      id.clear();
      block.append_id(agent, id);
      if (!matches_glob(pattern, id)) continue;
      if (agent == block.agents.first || found.empty() || found.back().end != agent) {
        found.push_back({agent, agent});
      }
      ++found.back().end;
    }
  }
  return found;
}

std::string Roster::hint_for(std::string_view id) const {
  constexpr std::size_t kMaxBlocks = 200;  // A file of many mistakes must not cost their square.
  std::vector<std::string> ids;
  for (const Block& block : std::span(blocks_).first(std::min(blocks_.size(), kMaxBlocks))) {
    block.append_id(block.agents.first, ids.emplace_back());
    if (block.size() > 1) block.append_id(block.agents.end - 1, ids.emplace_back());
    if (block.size() > 1 && id.starts_with(block.id)) {
      return "that count runs from " + in_quotes(ids[ids.size() - 2]) + " to " +
             in_quotes(ids.back());
    }
  }
  return suggestion(id, ids, "agents");
}

}  // namespace sortie::scene
