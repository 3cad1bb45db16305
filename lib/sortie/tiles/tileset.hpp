#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sortie/core/diagnostics.hpp"
#include "sortie/document/node.hpp"
#include "sortie/tiles/layout.hpp"
#include "sortie/tiles/level.hpp"

namespace sortie::tiles {

struct Variant {
  Point atlas;
  std::int32_t alt = 0;
  double weight = 1;  ///< 0 or more, against the other variants of its mask.
};

/// The variants of each mask. A mask with none has no tile.
class TileTable {
 public:
  TileTable() = default;
  explicit TileTable(const Layout& layout);

  std::vector<Variant>& operator[](int mask) { return variants_[mask]; }
  const std::vector<Variant>& operator[](int mask) const { return variants_[mask]; }

  /// Whether `tile`, whatever its source, is right for the mask.
  [[nodiscard]] bool suits(int mask, const Tile& tile) const {
    for (const Variant& variant : variants_[mask]) {
      if (variant.atlas == tile.atlas && variant.alt == tile.alt) return true;
    }
    return false;
  }
  /// Whether it is right for any.
  [[nodiscard]] bool has(const Tile& tile) const;
  /// By weight, from the place and the seed alone. The mask must have a variant.
  [[nodiscard]] const Variant& pick(int mask, Point at, std::uint64_t seed) const {
    return variants_[mask].size() == 1 ? variants_[mask].front() : draw(mask, at, seed);
  }
  /// The columns and rows of the smallest atlas that holds them all.
  [[nodiscard]] Point sheet() const;

 private:
  [[nodiscard]] const Variant& draw(int mask, Point at, std::uint64_t seed) const;

  std::vector<std::vector<Variant>> variants_{kMaskCount};
};

struct Terrain {
  std::vector<TileName> solid;
  LayerName visual{std::string(kVisual), {}};
  std::optional<std::int32_t> source;
  const Layout* layout = &layouts().front();
  TileTable table{*layout};
  bool own_table = false;  ///< `table` is not just the layout's.
};

/// How a level's visual layers follow from its physical one.
struct Tileset {
  LayerName physical{std::string(kPhysical), {}};
  Offset offset = Offset::minus_half;
  std::uint64_t seed = 0;
  bool clip = false;
  std::vector<Terrain> terrains{1};
  std::vector<std::string> allow;  ///< Codes of warnings.

  /// How far a terrain's tiles lie from the physical cells, in tiles.
  [[nodiscard]] double shift_of(const Terrain& terrain) const {
    return terrain.layout->grid == Grid::dual ? in_tiles(offset) : 0;
  }
};

/// The schema and meaning passes. The result is of use only if they report no error.
Tileset load_tileset(const Node& root, Diagnostics& diagnostics);

/// A tileset file, with every table in full.
std::string to_json(const Tileset& tileset);

}  // namespace sortie::tiles
