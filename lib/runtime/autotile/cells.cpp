#include "runtime/autotile/cells.hpp"

#include <algorithm>

#include "formats/files/platform.hpp"
#include "runtime/autotile/sort_by_place.hpp"

namespace sortie::tiles {

Box Cells::bounds() const {
  Box box{runs_.front().at, runs_.front().at};
  for (const Run& run : runs_) box = box.with(run.at).with(run.after() - Point{1, 0});
  return box;
}

void Cells::reserve(std::size_t cells) {
  indices_.reserve(cells);
  platform::will_fill(indices_.data(), cells * sizeof(std::uint32_t));
  // There may be a run for each cell. Room for them all is worth taking only while it is small.
  runs_.reserve(std::min<std::size_t>(cells, 1 << 18));
}

std::optional<Point> Cells::sort() {
  const auto out_of_order = [](const Run& a, const Run& b) { return b.at < a.after(); };
  if (std::adjacent_find(runs_.begin(), runs_.end(), out_of_order) == runs_.end()) return {};

  sort_by_place(runs_);

  Cells sorted;
  sorted.reserve(size());
  std::vector<std::uint32_t> renumbered(uses_.size(), kFree);
  for (const Run& run : runs_) {
    if (!sorted.empty() && out_of_order(sorted.runs_.back(), run)) return run.at;
    sorted.add_places(run.at, run.length);
    for (const std::uint32_t old : std::span(indices_).subspan(run.begin, run.length)) {
      if (renumbered[old] == kFree) renumbered[old] = sorted.add_tile(uses_[old].tile);
      sorted.add_index(renumbered[old]);
    }
  }
  *this = std::move(sorted);
  return {};
}

std::uint32_t Cells::add_tile(Tile tile) {
  if (2 * uses_.size() >= slots_.size()) {
    // Roomy from the start, so that the few tiles of a usual layer seldom share a slot.
    slots_.assign(std::max<std::size_t>(2 * slots_.size(), 1024), kFree);
    for (std::uint32_t i = 0; i < uses_.size(); ++i) slots_[slot_of(uses_[i].tile)] = i;
  }
  const auto index = static_cast<std::uint32_t>(uses_.size());
  slots_[slot_of(tile)] = index;
  uses_.push_back({tile});
  return index;
}

Cells overlaid(const Cells& top, const Cells& bottom) {
  Cells both;
  std::set_union(top.begin(), top.end(), bottom.begin(), bottom.end(), std::back_inserter(both),
                 kByPlace);
  return both;
}

}  // namespace sortie::tiles
