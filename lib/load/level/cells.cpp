#include "load/level/cells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "os/platform.hpp"

namespace sortie::level {

CellBox Cells::bounds() const {
  CellBox box{segments_.front().at, segments_.front().at};
  for (const Segment& segment : segments_)
    box = box.with(segment.at).with(segment.after() - Point{1, 0});
  return box;
}

void Cells::reserve(std::size_t cells) {
  indices_.reserve(cells);
  os::will_fill(indices_.data(), cells * sizeof(std::uint32_t));
  // There may be a segment for each cell. Room for them all is worth taking only while it is small.
  segments_.reserve(std::min<std::size_t>(cells, 1 << 18));
}

std::optional<Point> Cells::sort() {
  const auto out_of_order = [](const Segment& a, const Segment& b) { return b.at < a.after(); };
  if (std::adjacent_find(segments_.begin(), segments_.end(), out_of_order) == segments_.end())
    return {};

  sort_by_place(segments_);

  Cells sorted;
  sorted.reserve(size());
  std::vector<std::uint32_t> renumbered(uses_.size(), kFree);
  for (const Segment& segment : segments_) {
    if (!sorted.empty() && out_of_order(sorted.segments_.back(), segment)) return segment.at;
    sorted.add_places(segment.at, segment.length);
    for (const std::uint32_t old : std::span(indices_).subspan(segment.begin, segment.length)) {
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

std::string to_text(Point point) { return fmt::format("({}, {})", point.x, point.y); }

std::string to_text(const Tile& tile) {
  return fmt::format("source {}, atlas {}{}", tile.source, to_text(tile.atlas),
                     tile.alt == 0 ? "" : fmt::format(", alt {}", tile.alt));
}

Point pair_of(const Node& node) {
  const auto whole = [](double value) {
    return static_cast<std::int32_t>(std::clamp<double>(value, -kMaxCoordinate, kMaxCoordinate));
  };
  const Vec2d pair = node.point();
  return {whole(pair.x), whole(pair.y)};
}

std::optional<Point> checked_pair(const Node& node, std::int32_t min, Diagnostics& diagnostics) {
  const std::optional<Vec2d> pair = node.as_point();
  if (!pair || diagnostics.has_error_in(node.span())) return {};
  for (const double value : {pair->x, pair->y}) {
    if (value >= min && value <= kMaxCoordinate) continue;
    diagnostics.report(
        code::kCellRange, node.span(), fmt::format("the coordinate {} is out of range", value),
        fmt::format("it must be from {} to {}", with_commas(min), with_commas(kMaxCoordinate)));
    return {};
  }
  return pair_of(node);
}

}  // namespace sortie::level
