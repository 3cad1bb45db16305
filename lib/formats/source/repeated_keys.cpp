#include "formats/source/repeated_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

[[noreturn]] void fail_repeated(const Node& first, const Node& second) {
  const Span earlier = first.key_span();
  fail(code::kDuplicateKey, second.key_span(),
       fmt::format("the key {} is given twice", in_quotes(second.key())),
       fmt::format("first on line {}", earlier.source->position(earlier.begin).line));
}

}  // namespace

void refuse_repeated_keys(std::span<const Node> members) {
  constexpr std::size_t kFewEnoughToPair = 24;
  if (members.size() <= kFewEnoughToPair) {
    std::uint64_t seen = 0;  // A bit for each key, from its size and its last byte.
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::string_view key = members[i].key();
      const std::uint64_t bit = std::uint64_t{1}
                                << (key.empty() ? 0 : key.size() * 5 + key.back()) % 64;
      if ((std::exchange(seen, seen | bit) & bit) == 0) continue;
      for (const Node& earlier : members.first(i)) {
        if (earlier.key() == key) fail_repeated(earlier, members[i]);
      }
    }
    return;
  }
  std::vector<std::pair<std::string_view, const Node*>> sorted;
  for (const Node& member : members) sorted.emplace_back(member.key(), &member);
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i - 1].first == sorted[i].first) {
      fail_repeated(*sorted[i - 1].second, *sorted[i].second);
    }
  }
}

}  // namespace sortie
