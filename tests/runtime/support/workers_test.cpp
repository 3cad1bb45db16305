#include "runtime/support/workers.hpp"

#include <catch2/catch.hpp>
#include <stdexcept>
#include <vector>

TEST_CASE("workers run each task once, round after round") {
  sortie::Workers workers(GENERATE(1, 2, 7));
  std::vector<int> runs(50);
  for (int round = 0; round < 100; ++round) {
    workers.for_each(runs.size(), [&](std::size_t task) { ++runs[task]; });
  }
  CHECK(runs == std::vector<int>(50, 100));
}

TEST_CASE("the lowest task's exception is the one that is thrown") {
  sortie::Workers workers(GENERATE(1, 7));
  const auto task = [](std::size_t index) {
    if (index >= 13) throw std::runtime_error(std::to_string(index));
  };
  for (int round = 0; round < 20; ++round) CHECK_THROWS_WITH(workers.for_each(100, task), "13");
}
