#include "sortie/tiles/cells.hpp"

#include <algorithm>

#include "sortie/tiles/sort_by_place.hpp"

namespace sortie::tiles {

Box Cells::bounds() const {
  Box box{runs_.front().first, runs_.front().first};
  for (const Run& run : runs_) box = box.with(run.first).with(run.first + Point{run.length - 1, 0});
  return box;
}

std::optional<Point> Cells::sort() {
  const auto out_of_order = [](const Run& a, const Run& b) {
    return b.first < a.first + Point{a.length, 0};
  };
  if (std::adjacent_find(runs_.begin(), runs_.end(), out_of_order) == runs_.end()) return {};

  struct Stretch {
    Point at;
    std::int32_t length = 0;
    std::uint32_t begin = 0;  ///< In `indices_`.
  };
  std::vector<Stretch> stretches;
  stretches.reserve(runs_.size());
  std::uint32_t begin = 0;
  for (const Run& run : runs_) {
    stretches.push_back({run.first, run.length, begin});
    begin += run.length;
  }
  runs_ = std::vector<Run>();
  sort_by_place(stretches);

  Cells sorted;
  sorted.reserve(size());
  for (const Stretch& stretch : stretches) {
    if (!sorted.empty() && out_of_order(sorted.runs_.back(), {stretch.at})) return stretch.at;
    for (std::int32_t i = 0; i < stretch.length; ++i) {
      sorted.push_back({stretch.at + Point{i, 0}, uses_[indices_[stretch.begin + i]].tile});
    }
  }
  *this = std::move(sorted);
  return {};
}

void Cells::grow_slots() {
  // Roomy from the start, so that the few tiles of a usual layer seldom share a slot.
  slots_.assign(std::max<std::size_t>(2 * slots_.size(), 1024), kFree);
  for (std::uint32_t i = 0; i < uses_.size(); ++i) slot_of(uses_[i].tile) = i;
}

Cells overlaid(const Cells& top, const Cells& bottom) {
  Cells both;
  std::set_union(top.begin(), top.end(), bottom.begin(), bottom.end(), std::back_inserter(both),
                 kByPlace);
  return both;
}

}  // namespace sortie::tiles
