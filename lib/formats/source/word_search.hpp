#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sortie {

/// `nearest_word` among any number of candidates. Once its searches have read a few hundred times
/// the longest list it finds nothing, so that a flood of mistakes does not cost their square.
class WordSearch {
 public:
  std::optional<std::string> nearest(std::string_view word,
                                     std::span<const std::string> candidates);

 private:
  std::int64_t compared_ = 0;
};

}  // namespace sortie
