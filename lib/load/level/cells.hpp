#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "os/platform.hpp"
#include "runtime/level/cell.hpp"

namespace sortie::level {

/// A tile, and how many cells of a layer hold it.
struct TileUse {
  Tile tile;
  std::int64_t cells = 0;

  friend bool operator==(const TileUse&, const TileUse&) = default;
};

/// A layer: its set cells, by y and then x, each place once. Memory follows the cells and not the
/// box round them: places are kept as segments of a row, and tiles as indices into a list.
class Cells {
  struct Segment {
    Point at;  ///< The place of the first cell.
    std::int32_t length = 0;
    std::uint32_t begin = 0;  ///< The first cell's place in `indices_`.

    [[nodiscard]] Point after() const { return {at.x + length, at.y}; }

    friend bool operator==(const Segment&, const Segment&) = default;
  };

 public:
  using value_type = Cell;

  /// Gives each cell by value.
  class Iterator {
   public:
    struct Held {
      Cell cell;
      const Cell* operator->() const { return &cell; }
    };
    using iterator_category = std::input_iterator_tag;
    using value_type = Cell;
    using difference_type = std::ptrdiff_t;
    using pointer = Held;
    using reference = Cell;

    Iterator(const Segment* segment, const std::uint32_t* index, const TileUse* uses)
        : segment_(segment), index_(index), uses_(uses) {}

    Cell operator*() const { return {segment_->at + Point{step_, 0}, uses_[*index_].tile}; }
    Held operator->() const { return {**this}; }
    Iterator& operator++() {
      ++index_;
      if (++step_ == segment_->length) {
        ++segment_;
        step_ = 0;
      }
      return *this;
    }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    const Segment* segment_;
    const std::uint32_t* index_;
    const TileUse* uses_;
    std::int32_t step_ = 0;
  };

  [[nodiscard]] Iterator begin() const { return {segments_.data(), indices_.data(), uses_.data()}; }
  [[nodiscard]] Iterator end() const { return {nullptr, indices_.data() + size(), nullptr}; }
  [[nodiscard]] std::size_t size() const { return indices_.size(); }
  [[nodiscard]] bool empty() const { return indices_.empty(); }

  /// Each tile once, in the order in which they first appear.
  [[nodiscard]] std::span<const TileUse> uses() const { return uses_; }
  /// The box round a layer that is not empty.
  [[nodiscard]] CellBox bounds() const;

  void reserve(std::size_t cells);

  /// Cells that are added out of order must then be sorted.
  void push_back(const Cell& cell) {
    add_places(cell.at, 1);
    add_index(index_of(cell.tile));
  }

  /// Sorts in linear time. Returns a place that has two cells, if any; the layer is then unusable.
  [[nodiscard]] std::optional<Point> sort();

  /// The cells whose tile passes the test.
  template <class Test>
  [[nodiscard]] Cells where(Test test) const {
    Cells kept;
    for (const Cell cell : *this) {
      if (test(cell.tile)) kept.push_back(cell);
    }
    return kept;
  }

  /// A copy in which each tile is replaced by `change(tile)`.
  template <class Change>
  [[nodiscard]] Cells with_tiles(Change change) const {
    Cells changed;
    changed.reserve(size());
    for (const Cell cell : *this) changed.push_back({cell.at, change(cell.tile)});
    return changed;
  }

  friend bool operator==(const Cells&, const Cells&) = default;

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  void add_places(Point first, std::int32_t length) {
    if (segments_.empty() || first != segments_.back().after()) {
      Segment& segment = segments_.emplace_back();
      segment.at = first;
      segment.begin = static_cast<std::uint32_t>(size());
    }
    segments_.back().length += length;
  }

  void add_index(std::uint32_t index) {
    indices_.push_back(index);
    ++uses_[index].cells;
  }

  std::uint32_t index_of(const Tile& tile) {
    const std::uint32_t index = slots_.empty() ? kFree : slots_[slot_of(tile)];
    return index == kFree ? add_tile(tile) : index;
  }

  /// The slot that holds the tile, or the free one that would.
  [[nodiscard]] std::size_t slot_of(const Tile& tile) const {
    const std::uint64_t hash =
        tile.atlas.x * 0x9e3779b97f4a7c15ULL + tile.atlas.y * 0xbf58476d1ce4e5b9ULL +
        tile.source * 0x94d049bb133111ebULL + tile.alt * 0xd6e8feb86659fd93ULL;
    for (std::size_t at = hash >> 32;; ++at) {
      at &= slots_.size() - 1;
      if (slots_[at] == kFree || uses_[slots_[at]].tile == tile) return at;
    }
  }

  std::uint32_t add_tile(Tile tile);

  std::vector<Segment> segments_;
  std::vector<std::uint32_t> indices_;  ///< Each cell's index into `uses_`.
  std::vector<TileUse> uses_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of `uses_`; its size is a power of two.
};

/// The cells of both layers. `top` wins where both have one.
Cells overlaid(const Cells& top, const Cells& bottom);

/// "(3, -1)".
std::string to_text(Point point);

/// "source 0, atlas (2, 1)", with the alternative unless it is 0.
std::string to_text(const Tile& tile);

/// Two whole numbers, in any spelling of a point, clamped to the range of coordinates.
Point pair_of(const Node& node);

/// As `pair_of`, but reports a number below `min` or above `kMaxCoordinate`. Nothing if it is
/// absent or wrong.
std::optional<Point> checked_pair(const Node& node, std::int32_t min, Diagnostics& diagnostics);

/// Sorts things by their member `at`, in linear time. Ties keep their order.
template <class Placed>
void sort_by_place(std::vector<Placed>& things) {
  if (std::is_sorted(things.begin(), things.end(), kByPlace)) return;
  CellBox box{things.front().at, things.front().at};
  for (const Placed& thing : things) box = box.with(thing.at);

  // One counting pass for each digit of a coordinate's distance from the least.
  constexpr int kDigitBits = 11;
  std::vector<Placed> spare;
  spare.reserve(things.size());
  os::will_fill(spare.data(), things.size() * sizeof(Placed));
  spare.resize(things.size());
  for (const auto axis : {&Point::x, &Point::y}) {
    const std::int64_t min = box.min.*axis;
    const int bits = std::bit_width(static_cast<std::uint64_t>(box.max.*axis - min));
    for (int shift = 0; shift < bits; shift += kDigitBits) {
      const auto digit = [=](const Placed& thing) {
        return ((thing.at.*axis - min) >> shift) & ((1 << kDigitBits) - 1);
      };
      std::vector<std::size_t> starts((1 << kDigitBits) + 1);
      for (const Placed& thing : things) ++starts[digit(thing) + 1];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      for (const Placed& thing : things) spare[starts[digit(thing)]++] = thing;
      things.swap(spare);
    }
  }
}

}  // namespace sortie::level
