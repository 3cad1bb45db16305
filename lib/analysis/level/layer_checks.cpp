#include "analysis/level/layer_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/walls/walls.hpp"

namespace sortie::level {
namespace {

/// "A, B, C and 5 more".
std::string first_few(const auto& items, auto describe) {
  constexpr std::size_t kNamed = 3;
  std::vector<std::string> words;
  for (auto item = items.begin(); item != items.end() && words.size() < kNamed; ++item)
    words.push_back(describe(*item));
  if (items.size() > kNamed)
    words.push_back(with_commas(std::ssize(items) - std::ssize(words)) + " more");
  return listed(words);
}

/// The tiles of `cells` that the layer's tile set lacks. None if it has no tile set.
std::set<Tile> unknown_tiles(const TileLayer& layer, const Cells& cells) {
  TileSet* const set = layer.tile_set();
  std::set<Tile> unknown;
  for (const TileUse& use : cells.uses()) {
    if (set != nullptr && !set->find(use.tile)) unknown.insert(use.tile);
  }
  return unknown;
}

std::string peering_words(std::size_t peering) {
  std::string words(kPeeringNames[peering]);
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

/// `a "Road" tile with "Road" at its right side and top side`.
std::string tile_words(const MissingTile& tile) {
  const auto name = [&](std::int16_t terrain) {
    const std::string& own = tile.set->terrains[terrain];
    return own.empty() ? fmt::format("terrain {}", terrain) : in_quotes(own);
  };
  std::map<std::int16_t, std::vector<std::string>> peerings;
  for (std::size_t peering = 0; peering < tile.bits.size(); ++peering) {
    if (tile.bits[peering] != kNoTerrain)
      peerings[tile.bits[peering]].push_back(peering_words(peering));
  }
  std::vector<std::string> parts;
  parts.reserve(peerings.size());
  for (const auto& [terrain, places] : peerings)
    parts.push_back(fmt::format("{} at its {}", name(terrain), listed(places)));
  return fmt::format("a {}tile with {}", tile.center == kNoTerrain ? "" : name(tile.center) + ' ',
                     parts.empty() ? "no terrain at any side or corner"
                                   : fmt::format("{}", fmt::join(parts, ", and ")));
}

}  // namespace

void report_unknown_cells(const TileLayer& layer, const Cells& cells, Diagnostics& diagnostics) {
  const std::set<Tile> lacking = unknown_tiles(layer, cells);
  if (lacking.empty()) return;
  const Cells unknown = cells.where([&](const Tile& tile) { return lacking.contains(tile); });
  diagnostics.report(
      code::kUnknownTile, layer.where,
      fmt::format("layer {} has {} whose tile is not in its tile set, at {}",
                  in_quotes(layer.name_where_saved()), counted(std::ssize(unknown), "cell"),
                  first_few(unknown, [](const Cell& cell) { return to_text(cell.at); })),
      "the first is " + to_text(unknown.begin()->tile));
}

void report_terrain_seams(const TileLayer& layer, const Cells& cells, Diagnostics& diagnostics) {
  if (layer.terrain_sets().empty()) return;
  const std::vector<TerrainSeam> seams = terrain_seams(cells, layer.grid(), layer.terrain_sets());
  if (seams.empty()) return;
  const auto describe = [](const TerrainSeam& seam) {
    return fmt::format("the {} of {}", peering_words(seam.peering), to_text(seam.first));
  };
  diagnostics.report(code::kTerrainSeam, layer.where,
                     fmt::format("layer {} has {}, at {}", in_quotes(layer.name_where_saved()),
                                 counted(std::ssize(seams), "seam"), first_few(seams, describe)),
                     "`sortie preview --seams` shows where");
}

void report_missing_tiles(const Layer& layer, std::vector<MissingTile> missing,
                          Diagnostics& diagnostics) {
  constexpr std::size_t kNamed = 5;
  std::stable_sort(missing.begin(), missing.end(),
                   [](const auto& a, const auto& b) { return a.places.size() > b.places.size(); });
  for (std::size_t i = 0; i < std::min(kNamed, missing.size()); ++i) {
    const bool has_more = i + 1 == kNamed && missing.size() > kNamed;
    diagnostics.report(
        code::kMissingTerrainTile, layer.where,
        fmt::format("layer {} needs a tile that its tile set lacks, at {}: {}",
                    in_quotes(layer.name_where_saved()),
                    first_few(missing[i].places, [](Point at) { return to_text(at); }),
                    tile_words(missing[i])),
        has_more ? "the set lacks " +
                       counted(static_cast<std::int64_t>(missing.size() - kNamed), "more tile")
                 : "");
  }
}

bool report_opposite_offset(const TileLayer& physical, const TileLayer& visual, double offset,
                            Diagnostics& diagnostics) {
  const std::optional<Grid> grid = physical.stated_grid();
  if (!grid || offset == 0) return false;
  const Vec2d diagonal = grid->shape == GridShape::square            ? grid->cell_size
                         : grid->layout == GridLayout::diamond_right ? Vec2d{grid->cell_size.x, 0}
                                                                     : Vec2d{0, grid->cell_size.y};
  if (length(physical.transform(diagonal * -offset) - visual.transform.origin) > 0.01) return false;
  diagnostics.report(code::kLayerOffset, visual.where,
                     fmt::format("the saved offset of layer {} puts it a tile out, for --offset {}",
                                 in_quotes(visual.path), offset),
                     fmt::format("give --offset {}, or move the layer", -offset));
  return true;
}

void report_unknown_tiles(const TileLayer& layer, const Cells& before, const Cells& after,
                          Diagnostics& diagnostics) {
  std::set<Tile> lacking = unknown_tiles(layer, after);
  for (const TileUse& use : before.uses()) lacking.erase(use.tile);
  if (lacking.empty()) return;
  diagnostics.report(
      code::kUnknownTile, layer.where,
      fmt::format("the tile set of layer {} lacks {} of the tiles written to it, such as {}",
                  in_quotes(layer.path), lacking.size(), to_text(*lacking.begin())),
      "check --source-id and --layout");
}

void report_bodies_in_walls(const Level& level, Diagnostics& diagnostics) {
  const Bodies bodies = level.bodies();
  std::map<std::uint32_t, std::vector<const MovingBody*>> by_mask;
  for (const MovingBody& body : bodies.moving) by_mask[body.collision_mask].push_back(&body);
  for (const auto& [mask, members] : by_mask) {
    const std::optional<Walls> walls =
        collision_walls(level, {.collision_mask = mask, .takes_cells = false});
    if (!walls) return;
    std::vector<Vec2d> centers;
    centers.reserve(members.size());
    for (const MovingBody* body : members) centers.push_back(body->center);
    const std::vector<bool> is_inside = inside_sides(sides_of(walls->polygons), centers);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!is_inside[i]) continue;
      diagnostics.report(code::kBodyInWall, members[i]->where,
                         fmt::format("{} starts inside a wall, at ({:g}, {:g})",
                                     in_quotes(members[i]->path), centers[i].x, centers[i].y),
                         "`sortie preview --walls` shows the walls");
    }
  }
}

}  // namespace sortie::level
