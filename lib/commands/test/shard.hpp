#pragma once

#include <cstdint>
#include <string_view>

#include "sortie/core/hash.hpp"

namespace sortie::suite {

/// One of `count` shares of some work, counting from 1. A piece's share depends on its name alone,
/// so adding another piece moves nothing.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::string_view name) const {
    return hash_text(name) % count + 1 == index;
  }
};

}  // namespace sortie::suite
