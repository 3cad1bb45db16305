#include "trace/state_hash.hpp"

#include <bit>

#include "sortie/core/hash.hpp"

namespace sortie {

void StateHash::take(const Frame& frame) {
  std::uint64_t sum = 0;
  for (std::size_t row = 0; row < frame.size(); ++row) {
    std::uint64_t hash = frame.key[row];
    for (const double value :
         {frame.x[row], frame.y[row], frame.vx[row], frame.vy[row], frame.rotation[row]}) {
      hash = hash_step(hash, std::bit_cast<std::uint64_t>(value + 0.0));  // -0 becomes 0.
    }
    sum += hash;
  }
  hash_ = hash_step(hash_, sum);
}

}  // namespace sortie
