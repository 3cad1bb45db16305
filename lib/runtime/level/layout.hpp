#pragma once

#include <array>
#include <span>
#include <string_view>

#include "runtime/level/masks.hpp"

namespace sortie::level {

struct LayoutTile {
  int mask = 0;
  Point atlas;
  std::int32_t alt = 0;
};

/// A well-known arrangement of tiles in an atlas.
struct Layout {
  std::string_view name;
  MaskKind kind = MaskKind::dual;
  std::span<const LayoutTile> tiles;  ///< One for each mask, in order.

  /// The atlas's columns and rows.
  [[nodiscard]] Point sheet() const;
  /// The flips with which a tile is drawn, whether `alt` holds them or names an alternative.
  [[nodiscard]] std::int32_t transform_of(const Tile& tile) const;
};

inline constexpr std::array<std::string_view, 6> kLayoutNames{"five",     "five-alt", "five-flags",
                                                              "standard", "blob47",   "edge16"};

/// The layouts, in the order of `kLayoutNames`. The first is the default.
std::span<const Layout> layouts();

/// `name` must be one of `kLayoutNames`.
const Layout& layout_named(std::string_view name);

/// The five drawn tiles, from which all fifteen of a dual grid are made.
inline constexpr std::array<std::string_view, 5> kPieceNames{"corner", "diagonal", "side", "inner",
                                                             "full"};

struct Piece {
  int row = 0;  ///< Index into `kPieceNames`.
  std::int32_t transform = 0;
};

/// The piece and the flips that draw a dual mask, from 1 to 15.
Piece piece_for(int mask);

}  // namespace sortie::level
