#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "runtime/navigation/waypoint.hpp"

namespace sortie::navigation {

/// The waypoints that a search has yet to visit. The least cost comes first, and the least number
/// among equal costs.
class Frontier {
 public:
  struct Entry {
    float cost = 0;
    Waypoint waypoint = 0;
  };

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] float least_cost() const { return entry_of(heap_.front()).cost; }
  void clear() { heap_.clear(); }

  /// The cost is not negative, and is rounded to a float.
  void push(double cost, Waypoint waypoint) {
    heap_.emplace_back();
    rise(heap_.size() - 1,
         std::uint64_t{std::bit_cast<std::uint32_t>(static_cast<float>(cost))} << 32 | waypoint);
  }

  /// Unlike `std::pop_heap`, this picks a child with no branch, which searches would often miss.
  Entry pop() {
    const Entry first = entry_of(heap_.front());
    const std::size_t last = heap_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    rise(hole, heap_[last]);
    heap_.pop_back();
    return first;
  }

 private:
  static Entry entry_of(std::uint64_t key) {
    return {std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32)),
            static_cast<Waypoint>(key)};
  }

  void rise(std::size_t hole, std::uint64_t key) {
    for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = key;
  }

  std::vector<std::uint64_t> heap_;  ///< A cost's bits, and then a waypoint, sort as a number.
};

}  // namespace sortie::navigation
