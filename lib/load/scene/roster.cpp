#include "load/scene/roster.hpp"

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"

namespace sortie::scene {

std::optional<std::uint32_t> Roster::enrol(std::uint32_t block) {
  auto& names = blocks_[block].is_counted ? counts_ : singles_;
  const auto [entry, is_new] = names.try_emplace(ids_.emplace_back(blocks_[block].id), block);
  return is_new ? std::nullopt : std::optional(entry->second);
}

AgentId Roster::find(std::string_view id, std::uint32_t other_than) const {
  if (const auto single = singles_.find(id);
      single != singles_.end() && single->second != other_than) {
    return blocks_[single->second].agents.first;
  }

  std::uint32_t member = 0;
  std::uint32_t place = 1;
  for (std::size_t digits = 1; digits <= kMaxDigits && digits <= id.size(); ++digits, place *= 10) {
    const char digit = id[id.size() - digits];
    if (digit < '0' || digit > '9') break;
    member += (digit - '0') * place;
    if (digit == '0' && digits > 1) continue;
    const auto count = counts_.find(id.substr(0, id.size() - digits));
    if (count == counts_.end() || count->second == other_than) continue;
    const Block& block = blocks_[count->second];
    if (const std::uint32_t found = block.member_numbered(member); found != kNone)
      return block.agents.first + found;
  }
  return kNone;
}

std::vector<std::uint32_t> Roster::candidates(std::string_view glob) const {
  const auto reversed = [](std::string_view text) {
    return std::string(text.rbegin(), text.rend());
  };
  if (by_start_.empty()) {
    for (const auto& [id, block] : singles_) by_end_.emplace(reversed(id), block);
    for (const auto& [id, block] : singles_) by_start_.emplace(id, block);
    // The mark keeps a count apart from a single agent of the same name.
    for (const auto& [id, block] : counts_) by_start_.emplace(std::string(id) + '\n', block);
  }
  const std::string_view start = glob.substr(0, glob.find_first_of("*?"));
  const std::string end = reversed(glob.substr(glob.find_last_of("*?") + 1));
  std::vector<std::uint32_t> found;
  const auto add_with_prefix = [&](const auto& index, std::string_view prefix) {
    for (auto at = index.lower_bound(prefix); at != index.end() && at->first.starts_with(prefix);
         ++at) {
      found.push_back(at->second);
    }
  };
  if (end.size() > start.size()) {
    add_with_prefix(by_end_, end);
    for (const auto& [id, block] : counts_) found.push_back(block);
  } else {
    add_with_prefix(by_start_, start);
    // The start may run on into the digits that a count adds.
    for (std::size_t size = 0; size < start.size(); ++size) {
      if (const auto count = counts_.find(start.substr(0, size)); count != counts_.end())
        found.push_back(count->second);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<AgentRange> Roster::select(std::string_view pattern) const {
  if (const AgentId agent = find(pattern); agent != kNone) return {{agent, agent + 1}};
  if (const auto count = counts_.find(pattern); count != counts_.end()) {
    return {blocks_[count->second].agents};
  }
  std::vector<AgentRange> found;
  if (!is_glob(pattern)) return found;
  std::string id;
  for (const std::uint32_t index : candidates(pattern)) {
    const Block& block = blocks_[index];
    if (pattern.ends_with('*') && matches_glob(pattern, block.id)) {
      found.push_back(block.agents);
      continue;
    }
    for (AgentId agent = block.agents.first; agent < block.agents.end; ++agent) {
      id.clear();
      block.append_id(agent - block.agents.first, id);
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
    block.append_id(0, ids.emplace_back());
    if (block.size() > 1) block.append_id(block.size() - 1, ids.emplace_back());
    if (block.size() > 1 && id.starts_with(block.id)) {
      return "that count runs from " + in_quotes(ids[ids.size() - 2]) + " to " +
             in_quotes(ids.back());
    }
  }
  return suggestion(id, ids, "agents");
}

}  // namespace sortie::scene
