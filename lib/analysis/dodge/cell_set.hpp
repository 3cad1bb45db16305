#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/stage/model.hpp"

namespace sortie::dodge {

/// Indices from `first` to `last`; empty if `first` is the greater.
struct CellRange {
  int first = 0;
  int last = -1;

  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] bool holds(int index) const { return index >= first && index <= last; }
  [[nodiscard]] CellRange within(CellRange other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
};

struct Block {
  CellRange columns;
  CellRange rows;
};

/// Square cells that cover the field. The last column and row may overhang it.
struct CellGrid {
  CellGrid(const stage::Field& field, double cell_side);

  Vec2d min;
  double side;
  int columns;
  int rows;

  [[nodiscard]] Block all() const { return {{0, columns - 1}, {0, rows - 1}}; }
  [[nodiscard]] Vec2d center(int column, int row) const {
    return min + Vec2d{column + 0.5, row + 0.5} * side;
  }
  /// The cells whose centres lie in a range, or in a box.
  [[nodiscard]] CellRange columns_in(double low, double high) const;
  [[nodiscard]] Block cells_in(Vec2d low, Vec2d high) const;
};

/// A set of a grid's cells, a bit each.
class CellSet {
 public:
  explicit CellSet(const CellGrid& grid);

  friend bool operator==(const CellSet& a, const CellSet& b) { return a.words_ == b.words_; }

  [[nodiscard]] bool has(int column, int row) const {
    return (words_of(row)[column >> 6] >> (column & 63) & 1) != 0;
  }
  [[nodiscard]] bool has_any(Block block) const;
  [[nodiscard]] std::int64_t words() const { return std::ssize(words_); }

  void clear();
  void add(Block block);
  void remove(CellRange columns, int row);
  void remove(const CellSet& other);

  /// Removes the cells of `block` whose centres are within `radius` of a segment. Returns the
  /// number of rows that it looked at.
  int remove_near(Vec2d a, Vec2d b, double radius, Block block);

  /// Adds each cell of `other` moved by each offset of `shift`, stopping at the edges.
  void add_shifted(const CellSet& other, Block shift);

  /// The set as rectangles in the field's units.
  [[nodiscard]] std::vector<Area> areas() const;

 private:
  [[nodiscard]] const std::uint64_t* words_of(int row) const { return &words_[row * stride_]; }
  std::uint64_t* words_of(int row) { return &words_[row * stride_]; }

  CellGrid grid_;
  std::size_t stride_;
  std::vector<std::uint64_t> words_;
};

}  // namespace sortie::dodge
