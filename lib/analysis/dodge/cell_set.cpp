#include "analysis/dodge/cell_set.hpp"

#include <limits>

namespace sortie::dodge {
namespace {

constexpr std::uint64_t kAllBits = ~std::uint64_t{0};

CellRange centers_in(double low, double high, double min, double side, int count) {
  const double end = count;
  return {static_cast<int>(std::clamp(std::ceil((low - min) / side - 0.5), 0.0, end)),
          static_cast<int>(std::clamp(std::floor((high - min) / side - 0.5), -1.0, end - 1))};
}

/// Calls visit(word's index, the bits of it that are in the run).
template <class Visit>
void for_words(CellRange run, Visit visit) {
  if (run.empty()) return;
  for (int word = run.first >> 6; word <= run.last >> 6; ++word) {
    const std::uint64_t from_first =
        word == run.first >> 6 ? kAllBits << (run.first & 63) : kAllBits;
    const std::uint64_t to_last = word == run.last >> 6 ? kAllBits >> (~run.last & 63) : kAllBits;
    visit(word, from_first & to_last);
  }
}

/// out |= row moved `shift` bits towards the high end. Bits that leave are lost.
void or_shifted(std::uint64_t* out, const std::uint64_t* row, int words, int shift) {
  const int whole = shift >> 6;
  const int bits = shift & 63;
  for (int i = std::max(whole, 0); i < std::min(words, words + whole); ++i) {
    out[i] |= row[i - whole] << bits;
  }
  if (bits == 0) return;
  for (int i = std::max(whole + 1, 0); i < std::min(words, words + whole + 1); ++i) {
    out[i] |= row[i - whole - 1] >> (64 - bits);
  }
}

/// Where a horizontal line crosses a convex shape, gathered from points of the shape on that line.
struct Chord {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void cross_circle(Vec2d center, double radius, double y) {
    const double square = radius * radius - (y - center.y) * (y - center.y);
    if (square < 0) return;
    const double half = std::sqrt(square);
    low = std::min(low, center.x - half);
    high = std::max(high, center.x + half);
  }

  void cross_segment(Vec2d start, Vec2d way, double y) {
    const double share = (y - start.y) / way.y;
    if (!(share >= 0 && share <= 1)) return;
    low = std::min(low, start.x + share * way.x);
    high = std::max(high, start.x + share * way.x);
  }
};

}  // namespace

CellGrid::CellGrid(const stage::Field& field, double cell_side)
    : min(field.min),
      side(cell_side),
      columns(std::max(1, static_cast<int>(std::ceil(field.size.x / side)))),
      rows(std::max(1, static_cast<int>(std::ceil(field.size.y / side)))) {}

CellRange CellGrid::columns_in(double low, double high) const {
  return centers_in(low, high, min.x, side, columns);
}

Block CellGrid::cells_in(Vec2d low, Vec2d high) const {
  return {columns_in(low.x, high.x), centers_in(low.y, high.y, min.y, side, rows)};
}

CellSet::CellSet(const CellGrid& grid)
    : grid_(grid), stride_((grid.columns + 63) / 64), words_(stride_ * grid.rows) {}

bool CellSet::has_any(Block block) const {
  std::uint64_t found = 0;
  for (int row = block.rows.first; row <= block.rows.last && found == 0; ++row) {
    for_words(block.columns,
              [&](int word, std::uint64_t bits) { found |= words_of(row)[word] & bits; });
  }
  return found != 0;
}

void CellSet::clear() { std::fill(words_.begin(), words_.end(), 0); }

void CellSet::add(Block block) {
  for (int row = block.rows.first; row <= block.rows.last; ++row) {
    for_words(block.columns, [&](int word, std::uint64_t bits) { words_of(row)[word] |= bits; });
  }
}

void CellSet::remove(CellRange columns, int row) {
  for_words(columns, [&](int word, std::uint64_t bits) { words_of(row)[word] &= ~bits; });
}

void CellSet::remove(const CellSet& other) {
  for (std::size_t word = 0; word < words_.size(); ++word) words_[word] &= ~other.words_[word];
}

int CellSet::remove_near(Vec2d a, Vec2d b, double radius, Block block) {
  const CellRange rows = block.rows.within(
      grid_.cells_in({0, std::min(a.y, b.y) - radius}, {0, std::max(a.y, b.y) + radius}).rows);
  const Vec2d way = b - a;
  const Vec2d aside = normalized(Vec2d{-way.y, way.x}) * radius;
  for (int row = rows.first; row <= rows.last; ++row) {
    const double y = grid_.center(0, row).y;
    Chord chord;
    chord.cross_circle(a, radius, y);
    chord.cross_circle(b, radius, y);
    if (way.y != 0) {
      chord.cross_segment(a + aside, way, y);
      chord.cross_segment(a - aside, way, y);
    }
    remove(grid_.columns_in(chord.low, chord.high).within(block.columns), row);
  }
  return std::max(rows.last - rows.first + 1, 0);
}

void CellSet::add_shifted(const CellSet& other, Block shift) {
  const Block all = grid_.all();
  const int last = all.columns.last;
  const auto stride = static_cast<int>(stride_);
  const CellRange stopped_left = CellRange{0, -shift.columns.first}.within(all.columns);
  const CellRange stopped_right = CellRange{last - shift.columns.last, last}.within(all.columns);
  std::vector<std::uint64_t> moved(stride_);
  for (int row = 0; row < grid_.rows; ++row) {
    const std::uint64_t* source = other.words_of(row);
    if (std::all_of(source, source + stride, [](std::uint64_t word) { return word == 0; }))
      continue;
    std::fill(moved.begin(), moved.end(), 0);
    for (int by = shift.columns.first; by <= shift.columns.last; ++by) {
      or_shifted(moved.data(), source, stride, by);
    }
    moved.back() &= kAllBits >> (~last & 63);
    if (other.has_any({stopped_left, {row, row}})) moved.front() |= 1;
    if (other.has_any({stopped_right, {row, row}})) moved.back() |= std::uint64_t{1} << (last & 63);
    for (int by = shift.rows.first; by <= shift.rows.last; ++by) {
      std::uint64_t* target = words_of(std::clamp(row + by, 0, all.rows.last));
      for (int word = 0; word < stride; ++word) target[word] |= moved[word];
    }
  }
}

std::vector<Area> CellSet::areas() const {
  std::vector<Area> areas;
  for (int row = 0; row < grid_.rows; ++row) {
    for (int column = 0; column < grid_.columns; ++column) {
      const int first = column;
      while (column < grid_.columns && has(column, row)) ++column;
      if (column == first) continue;
      areas.push_back({grid_.min + Vec2d{1.0 * first, 1.0 * row} * grid_.side,
                       Vec2d{1.0 * (column - first), 1} * grid_.side});
    }
  }
  return areas;
}

}  // namespace sortie::dodge
