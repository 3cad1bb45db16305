#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/scene/neighbours/agent_grid.hpp"

namespace sortie::scene {

/// Finds agents' nearest neighbours, keeping its buffers between ticks.
class NearestFinder {
 public:
  struct Pair {
    Row row = 0;
    Row other = 0;
    double distance = 0;
  };

  /// Lowers each entry of `bounds` to the least distance from a row of that kind to any other of
  /// `rows`. Returns the pairs that lowered one, the nearest of each kind last.
  std::vector<Pair> lower(const State& state, std::span<const Row> rows, std::span<double> bounds,
                          const std::function<std::uint32_t(Row)>& kind_of, Workers* workers);

 private:
  AgentGrid grid_;
};

}  // namespace sortie::scene
