#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "load/level/cells.hpp"
#include "load/level/level.hpp"

namespace sortie::level {

/// A place where two layers disagree: missing if it has no `actual`, extra if no `expected`.
struct CellDifference {
  Point at;
  std::optional<Tile> expected;
  std::optional<Tile> actual;
  /// The two tiles in words, where a `Tile` does not say enough. Empty otherwise.
  std::pair<std::string, std::string> words;
};

struct LayerDifference {
  static constexpr std::size_t kListed = 50;

  std::string layer;
  bool in_expected = true;  ///< Whether each level has the layer at all.
  bool in_actual = true;
  std::int64_t cells = 0;  ///< The number of cells in the expected layer.
  std::int64_t missing = 0;
  std::int64_t extra = 0;
  std::int64_t different = 0;
  std::vector<CellDifference> first;  ///< Up to `kListed`, by y and then x.

  [[nodiscard]] bool same() const {
    return in_expected && in_actual && missing + extra + different == 0;
  }
};

using CellVisitor = std::function<void(const CellDifference&)>;

/// `visit` is shown every cell that differs.
LayerDifference compare_layers(const Cells& expected, const Cells& actual,
                               const CellVisitor& visit = {});

/// One entry for each layer of either level, whether it differs or not. The two may be of any
/// formats. `visitor` gives a layer's visitor, from the level that has it: the actual one, if both
/// do.
std::vector<LayerDifference> compare_levels(
    const Level& expected, const Level& actual,
    const std::function<CellVisitor(const TileLayer&)>& visitor);

/// One indented line for each cell in `first`, and a count of the rest.
std::string cell_lines(const LayerDifference& difference);

/// A line with the name and counts of a layer that differs, then its `cell_lines`.
std::string to_text(const LayerDifference& difference);

/// A node or an object that moved, came or went. A place is in world pixels.
struct NodeDifference {
  std::string path;
  std::optional<Vec2d> expected;  ///< Nothing if the node came.
  std::optional<Vec2d> actual;    ///< Nothing if the node went.
};

/// A node that only follows its parent is not listed. A turn or a new scale counts as a move.
std::vector<NodeDifference> compare_nodes(std::span<const LevelNode> expected,
                                          std::span<const LevelNode> actual);
/// A line for each of the first `LayerDifference::kListed`, and a count of the rest.
std::string to_text(std::span<const NodeDifference> nodes);

}  // namespace sortie::level
