#include "formats/source/word_search.hpp"

#include <algorithm>
#include <vector>

#include "formats/source/text.hpp"

namespace sortie {

std::optional<std::string> WordSearch::nearest(std::string_view word,
                                               std::span<const std::string> candidates) {
  constexpr std::size_t kBatch = 400;  // Fewer than `nearest_word` reads.
  if (compared_ > 1'000'000 + 100 * std::ssize(candidates)) return {};
  compared_ += std::ssize(candidates);
  std::optional<std::string> best;
  for (std::size_t first = 0; first < candidates.size(); first += kBatch) {
    const auto found =
        nearest_word(word, candidates.subspan(first, std::min(kBatch, candidates.size() - first)));
    if (found) best = best ? nearest_word(word, std::vector{*best, *found}) : found;
  }
  return best;
}

}  // namespace sortie
