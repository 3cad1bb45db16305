#pragma once

#include <cstdint>

#include "runtime/math/box.hpp"

namespace sortie::level {

/// No coordinate is further from 0, so a neighbour's never overflows.
inline constexpr std::int32_t kMaxCoordinate = 1'000'000'000;

/// A place on a grid: x runs right and y down.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  /// Rises by y and then by x.
  [[nodiscard]] constexpr std::int64_t key() const { return (std::int64_t{y} << 32) + x; }
  static constexpr Point with_key(std::int64_t key) {
    const auto x = static_cast<std::int32_t>(key);
    return {x, static_cast<std::int32_t>((key - x) >> 32)};
  }

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr bool operator<(Point a, Point b) { return a.key() < b.key(); }
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// A rectangle of cells, both corners included.
using CellBox = Box<Point>;

constexpr std::int64_t columns_of(CellBox box) { return std::int64_t{box.max.x} - box.min.x + 1; }
constexpr std::int64_t rows_of(CellBox box) { return std::int64_t{box.max.y} - box.min.y + 1; }
constexpr std::int64_t area_of(CellBox box) { return columns_of(box) * rows_of(box); }

/// Godot's transform flags, as they stand in `Tile::alt`. The transpose applies first.
inline constexpr std::int32_t kFlipH = 4096;
inline constexpr std::int32_t kFlipV = 8192;
inline constexpr std::int32_t kTranspose = 16384;
inline constexpr std::int32_t kTransforms = kFlipH | kFlipV | kTranspose;

/// A tile as Godot names it. Every format's tiles are read into this form.
struct Tile {
  std::int32_t source = 0;
  Point atlas;
  std::int32_t alt = 0;

  friend constexpr bool operator==(const Tile&, const Tile&) = default;
  friend constexpr bool operator<(const Tile& a, const Tile& b) {
    if (a.source != b.source) return a.source < b.source;
    return a.atlas == b.atlas ? a.alt < b.alt : a.atlas < b.atlas;
  }
};

struct Cell {
  Point at;
  Tile tile;

  friend constexpr bool operator==(const Cell&, const Cell&) = default;
};

/// Orders anything that has a place `at`, by y and then x.
inline constexpr auto kByPlace = [](const auto& a, const auto& b) { return a.at < b.at; };

}  // namespace sortie::level
