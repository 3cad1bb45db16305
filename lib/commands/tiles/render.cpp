#include "commands/tiles/render.hpp"

#include <fmt/core.h>

#include <set>

#include "analysis/level/visual_layers.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/level/atlas_file.hpp"
#include "render/level/pieces.hpp"
#include "render/level/render.hpp"

namespace sortie {
namespace {

Vec2d both_ways(double shift) { return {shift, shift}; }

/// The tiles of an atlas, without the margin round them and the spacing between them.
Image without_gaps(const Image& atlas, int tile_size, std::pair<int, int> gaps) {
  const auto [margin, spacing] = gaps;
  if (margin < 0 || spacing < 0 || gaps == std::pair(0, 0)) return atlas;
  const std::int64_t pitch = std::int64_t{tile_size} + spacing;
  const auto packed_side = [&](std::int64_t side) {
    return std::max<std::int64_t>(side - gaps.first + gaps.second, 0) / pitch * tile_size;
  };
  const auto source = [&](int at) {
    return static_cast<int>(gaps.first + at / tile_size * pitch + at % tile_size);
  };
  Image packed(packed_side(atlas.width()), packed_side(atlas.height()));
  for (int y = 0; y < packed.height(); ++y) {
    for (int x = 0; x < packed.width(); ++x) packed.at(x, y) = atlas.at(source(x), source(y));
  }
  return packed;
}

/// The built-in tiles know nothing of a project's atlas, so they are drawn from the solid cells.
void paint_built_in(level::Picture& picture, level::Level& level,
                    const level::AutotileConfig& config) {
  const level::Cells physical = level.read(level::require_physical(level, config.physical));
  const level::Layout& column = level::layout_named("five-flags");
  for (const level::AutotileRule& rule : config.rules) {
    const level::Pieces pieces =
        level::built_in_pieces(picture.tile_size, picture.paintings.size());
    level::Painting painting{.atlas = level::bake_atlas(pieces, column),
                             .layout = &column,
                             .shift = both_ways(in_tiles(config.offset))};
    const std::vector<level::Point> solid =
        level::tile_filter(level, rule.solid).places_in(physical);
    for (const level::MaskedCell tile : masks_of(solid, level::MaskKind::dual, config.offset)) {
      const level::Piece piece = level::piece_for(tile.mask);
      painting.cells.push_back({tile.at, {0, {0, piece.row}, piece.transform}});
    }
    picture.paintings.push_back(std::move(painting));
  }
}

/// Draws the visual layers as they are saved, and rebuilds only one that is empty. Returns how many
/// cells are of sources that have no atlas.
std::int64_t paint_saved(level::Picture& picture, level::Level& level,
                         const level::AutotileConfig& config, const level::Atlases& atlases,
                         int scale) {
  std::int64_t left_out = 0;
  const auto absent = level.writable() && config.rules.size() == 1 ? level::Absent::default_name
                                                                   : level::Absent::any;
  for (level::VisualLayer& layer : level::read_visual_layers(level, level, config, {}, absent)) {
    const bool placed_by_tiled = !layer.cells.empty() && layer.index && level.tile_size() > 0;
    if (layer.cells.empty()) {
      const level::Cells physical = level.read(level::require_physical(level, config.physical));
      layer.cells = level::rebuild(physical, layer, config).cells;
    }
    left_out += std::ssize(layer.cells);
    std::set<std::int32_t> drawn;
    for (const level::BoundRule& bound : layer.rules) {
      const level::AutotileRule& rule = *bound.rule;
      const std::int32_t source =
          bound.source.value_or(level::guess_source(layer.cells, {}, rule.table).source);
      if (!drawn.insert(source).second) continue;
      const auto& atlas = atlases.of(rule, config);
      level::Painting painting{
          layer.cells.where([=](const level::Tile& tile) { return tile.source == source; }),
          level::enlarged(without_gaps(atlas.image, atlases.tile_size, level.atlas_gaps(source)),
                          scale),
          atlas.path, rule.layout, both_ways(config.shift_of(rule))};
      left_out -= std::ssize(painting.cells);
      if (placed_by_tiled) {
        const Vec2d saved = level.layers()[*layer.index].transform.origin / level.tile_size();
        picture.grid_shift = saved - painting.shift;
        painting.shift = saved;
        picture.map = level.extent();
      }
      picture.paintings.push_back(std::move(painting));
    }
  }
  return left_out;
}

std::vector<level::Point> solid_in_any_rule(level::Level& level,
                                            const level::AutotileConfig& config) {
  level::TileFilter any;
  for (const level::AutotileRule& rule : config.rules) {
    const std::vector<level::TilePattern> own = tile_filter(level, rule.solid).patterns;
    any.patterns.insert(any.patterns.end(), own.begin(), own.end());
    if (own.empty()) any.patterns.emplace_back();
  }
  return any.places_in(level.read(level::require_physical(level, config.physical)));
}

}  // namespace

Outcome TilesRenderJob::run(Context& context) const {
  const std::string extension = extension_of(output);
  if (!extension.empty() && extension != ".png") fail_usage("-o must name a .png file");
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  const auto level = open_level_input(input, tiling.open, context).level;
  if (!level->layers().empty())
    level::require_square_grid(*level, level::find_layer(*level, config.physical).value_or(0));
  const level::Atlases sheets = level::read_atlases(
      context.files, atlases, tile_size > 0 ? tile_size : level->tile_size(), config);

  const double side = static_cast<double>(sheets.tile_size) * scale;
  canvas::check_image_size(side, 5 * side, input, "try a smaller --tile-size or --scale");
  level::Picture picture{.file = level->source().name(), .tile_size = sheets.tile_size * scale};
  if (atlases.empty()) {
    paint_built_in(picture, *level, config);
  } else if (const std::int64_t left_out = paint_saved(picture, *level, config, sheets, scale)) {
    context.notes.write(fmt::format("left out {} of other sources\n", counted(left_out, "cell")));
  }
  if (grid) picture.grid = solid_in_any_rule(*level, config);
  context.files.write(output, canvas::encode_png(level::render(picture)));
  return Outcome::yes;
}

}  // namespace sortie
