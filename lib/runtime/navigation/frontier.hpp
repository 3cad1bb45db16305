#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sortie::navigation {

/// The waypoints that a search has yet to visit. The least cost comes first, and the least number
/// among equal costs, so the order is the same with every standard library.
class Frontier {
 public:
  struct Entry {
    double cost = 0;
    std::uint32_t waypoint = 0;
    float distance = 0;  ///< For the search's own use.
  };

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] double least_cost() const { return heap_.front().cost; }
  void clear() { heap_.clear(); }

  void push(double cost, std::uint32_t waypoint, float distance = 0) {
    heap_.push_back({cost, waypoint, distance});
    std::push_heap(heap_.begin(), heap_.end(), IsLater());
  }
  Entry pop() {
    std::pop_heap(heap_.begin(), heap_.end(), IsLater());
    const Entry first = heap_.back();
    heap_.pop_back();
    return first;
  }

 private:
  struct IsLater {
    bool operator()(const Entry& a, const Entry& b) const {
      return a.cost != b.cost ? a.cost > b.cost : a.waypoint > b.waypoint;
    }
  };

  std::vector<Entry> heap_;
};

}  // namespace sortie::navigation
