#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/level/cell.hpp"

namespace sortie::level {

/// A tile, and how many cells of a layer hold it.
struct TileUse {
  Tile tile;
  std::int64_t cells = 0;

  friend bool operator==(const TileUse&, const TileUse&) = default;
};

/// A layer: its set cells, by y and then x, each place once. It costs by its cells and not by the
/// box round them: places are kept as segments of a row, and tiles as indices into those it uses.
class Cells {
  struct Segment {
    Point at;  ///< Of its first cell.
    std::int32_t length = 0;
    std::uint32_t begin = 0;  ///< In `indices_`.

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

  /// In linear time. Gives a place that has two cells, if there is one; the layer is then no use.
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

  /// The same places, each with `change(tile)`.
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
  std::vector<std::uint32_t> indices_;  ///< Into `uses_`, one for each cell.
  std::vector<TileUse> uses_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of `uses_`; its size is a power of two.
};

/// The cells of both. Where they meet, those of `top`.
Cells overlaid(const Cells& top, const Cells& bottom);

/// "(3, -1)".
std::string to_text(Point point);

/// "source 0, atlas (2, 1)", with the alternative unless it is 0.
std::string to_text(const Tile& tile);

}  // namespace sortie::level
