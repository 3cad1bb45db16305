#pragma once

#include <cstdint>

namespace sortie {

/// Where a thing was written, as plain numbers. The runtime only carries it, so that whoever loaded
/// the model can point at the line to blame.
struct Place {
  std::uint32_t file = 0;  ///< 0 is nowhere.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

}  // namespace sortie
