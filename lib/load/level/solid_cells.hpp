#pragma once

#include <optional>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "runtime/autotile/cell.hpp"

namespace sortie::tiles {

struct SolidCells {
  std::vector<Point> cells;        ///< By y and then x.
  std::optional<Vec2d> cell_size;  ///< In pixels, if the level gives one.
};

/// The solid cells of the level that `reference` names. That is an object in
/// another file, which has passed its schema, with:
///
/// - `file`: a level in any format, relative to the file that `reference` stands in;
/// - `physical` (optional): the layer's name;
/// - `solid` (optional): which cells count, as "tileset.schema.json#/definitions/solid" has it;
/// - `level` (optional): the level of an LDtk project.
///
/// Throws `Error`, at the member to blame or in the level, or `InvalidInput`.
SolidCells read_solid_cells(Files& files, Diagnostics& diagnostics, const Node& reference);

}  // namespace sortie::tiles
