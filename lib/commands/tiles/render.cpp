// `tiles render` puts together a level of its own, from atlases and rebuilt layers, and draws that.

#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <set>
#include <utility>

#include "analysis/level/visual_layers.hpp"
#include "commands/png_name.hpp"
#include "commands/tiles/jobs.hpp"
#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/level/level_picture.hpp"

namespace sortie {
namespace {

/// A picture of square tiles in a layout.
struct Sheet {
  const Image* image = nullptr;
  const level::Layout* layout = nullptr;
  int tile_size = 0;         ///< A tile's side, in the picture's pixels.
  std::pair<int, int> gaps;  ///< The margin round the tiles, and the spacing between them.
};

class SheetTileSet final : public level::TileSet {
 public:
  /// `side` is the size at which a tile is drawn.
  SheetTileSet(const Sheet& sheet, int side)
      : sheet_(sheet), side_(side), texture_{.pixels = sheet.image} {}

  std::optional<level::TileData> find(const level::Tile& tile) override {
    const auto [margin, spacing] = sheet_.gaps;
    const int size = sheet_.tile_size;
    return level::TileData{.texture = &texture_,
                           .corner = {margin + tile.atlas.x * (size + spacing),
                                      margin + tile.atlas.y * (size + spacing)},
                           .size = {size, size},
                           .placement = level::flips_of(sheet_.layout->transform_of(tile)) *
                                        Affine::shift({side_ / -2.0, side_ / -2.0}) *
                                        Affine::scale(Vec2d{side_, side_} / (1.0 * size))};
  }

 private:
  Sheet sheet_;
  double side_;
  level::Texture texture_;
};

/// The level that is drawn, with the pictures and tile sets that it points to.
struct SheetLevel {
  int side = 16;  ///< A tile's side in the result, in pixels.
  level::Level level;
  std::optional<Box2d> frame;
  Vec2d grid_shift;  ///< Where the physical grid lies, in tiles.
  std::deque<Image> images;
  std::deque<SheetTileSet> sets;

  [[nodiscard]] Affine shifted(Vec2d tiles) const {
    return Affine::shift({std::round(tiles.x * side), std::round(tiles.y * side)});
  }

  void include(level::CellBox box, Vec2d shift) {
    const Affine to_pixels = shifted(shift) * Affine::scale(level::to_vector({side, side}));
    const Box2d pixels{to_pixels(level::to_vector(box.min)),
                       to_pixels(level::to_vector(box.max) + Vec2d{1, 1})};
    frame = frame.value_or(pixels).with(pixels);
  }

  void add(level::Cells cells, const Sheet& sheet, Vec2d shift) {
    if (!cells.empty()) include(cells.bounds(), shift);
    const level::Grid grid{.cell_size = level::to_vector({side, side})};
    level.layers.push_back({{.transform = shifted(shift)},
                            {[cells = std::move(cells)] { return cells; }},
                            {[grid] { return grid; }},
                            {[set = &sets.emplace_back(sheet, side)] { return set; }}});
  }
};

/// The built-in tiles know nothing of a project's atlas, so they are drawn from the solid cells.
void add_built_in(SheetLevel& drawn, const level::Level& level,
                  const level::AutotileConfig& config) {
  const level::Cells physical =
      level.layers[level::require_physical(level, config.physical)].cells();
  const level::Layout& column = level::layout_named("five-flags");
  for (const level::AutotileRule& rule : config.rules) {
    const level::Pieces pieces = level::built_in_pieces(drawn.side, drawn.images.size());
    const std::vector<level::Point> solid =
        level::tile_filter(level, rule.solid).places_in(physical);
    level::Cells cells;
    for (const level::MaskedCell tile : masks_of(solid, level::MaskKind::dual, config.offset)) {
      const level::Piece piece = level::piece_for(tile.mask);
      cells.push_back({tile.at, {0, {0, piece.row}, piece.transform}});
    }
    drawn.add(std::move(cells),
              {&drawn.images.emplace_back(level::bake_atlas(pieces, column)), &column, drawn.side},
              Vec2d{1, 1} * in_tiles(config.offset));
  }
}

void require_tiles_in(const Sheet& sheet, const std::string& file, const level::Cells& cells) {
  const auto along = [&](std::int64_t pixels) {
    const auto [margin, spacing] = sheet.gaps;
    return static_cast<std::int32_t>(std::max<std::int64_t>(pixels - margin + spacing, 0) /
                                     (std::int64_t{sheet.tile_size} + spacing));
  };
  const level::Point size{along(sheet.image->width()), along(sheet.image->height())};
  for (const auto& [cell, tile] : cells) {
    if (level::CellBox{{}, size - level::Point{1, 1}}.contains(tile.atlas)) continue;
    fail_file(code::kCellRange, file,
              fmt::format("the cell at {} needs tile {}, and the atlas is {} by {} tiles",
                          to_text(cell), to_text(tile.atlas), size.x, size.y),
              "check --layout and --tile-size");
  }
}

/// Adds the visual layers as they are saved, and rebuilds only one that is empty. Returns how many
/// cells are of sources that have no atlas.
std::int64_t add_saved(SheetLevel& drawn, const level::OpenLevel& opened,
                       const level::AutotileConfig& config, const level::Atlases& atlases) {
  const level::Level& level = opened.level;
  std::int64_t left_out = 0;
  const auto absent = opened.write && config.rules.size() == 1 ? level::MayBeAbsent::default_name
                                                               : level::MayBeAbsent::any;
  for (level::VisualLayer& layer : level::read_visual_layers(level, level, config, {}, absent)) {
    const bool placed_by_tiled = !layer.cells.empty() && layer.index && level.tile_size > 0;
    if (layer.cells.empty()) {
      const level::Cells physical =
          level.layers[level::require_physical(level, config.physical)].cells();
      layer.cells = level::rebuild(physical, layer, config).cells;
    }
    left_out += std::ssize(layer.cells);
    std::set<std::int32_t> sources;
    for (const level::BoundRule& bound : layer.rules) {
      const level::AutotileRule& rule = *bound.rule;
      const std::int32_t source =
          bound.source.value_or(level::guess_source(layer.cells, {}, rule.table).source);
      if (!sources.insert(source).second) continue;
      const auto& atlas = atlases.of(rule, config);
      Sheet sheet{&atlas.image, rule.layout, atlases.tile_size};
      if (level.tile_size > 0) sheet.gaps = level.layers.front().tile_set()->atlas_gaps(source);
      if (std::min(sheet.gaps.first, sheet.gaps.second) < 0) sheet.gaps = {};
      level::Cells cells =
          layer.cells.where([=](const level::Tile& tile) { return tile.source == source; });
      require_tiles_in(sheet, atlas.path, cells);
      left_out -= std::ssize(cells);
      Vec2d shift = Vec2d{1, 1} * config.shift_of(rule);
      if (placed_by_tiled) {
        const Vec2d saved = level.layers[*layer.index].transform.origin / level.tile_size;
        drawn.grid_shift = saved - std::exchange(shift, saved);
        // Tiled shows a map of fixed size whole, even where it is empty.
        for (const Vec2d place : {Vec2d(), shift}) {
          if (level.extent) drawn.include(*level.extent, place);
        }
      }
      drawn.add(std::move(cells), sheet, shift);
    }
  }
  return left_out;
}

/// A wash inside each solid cell, and a line along its top and left and wherever it has no
/// neighbour. The four tiles of the sheet have a line on the right or not, and below or not.
void add_grid(SheetLevel& drawn, std::span<const level::Point> solid) {
  const int side = drawn.side;
  Image& image = drawn.images.emplace_back(2 * side, 2 * side);
  const auto is_line = [side](int at) { return at % side == 0 || at == 2 * side - 1; };
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      image.at(x, y) = faded(canvas::rgb(0xff2d78), is_line(x) || is_line(y) ? 0.85 : 0.12);
  }
  const auto open = [&](level::Point at) {
    return std::binary_search(solid.begin(), solid.end(), at) ? 0 : 1;
  };
  level::Cells cells;
  for (const level::Point at : solid)
    cells.push_back(
        {at, {.atlas = {open(at + level::Point{1, 0}), open(at + level::Point{0, 1})}}});
  drawn.add(std::move(cells), {&image, &level::layouts().front(), side}, drawn.grid_shift);
}

std::vector<level::Point> solid_in_any_rule(const level::Level& level,
                                            const level::AutotileConfig& config) {
  level::TileFilter any;
  for (const level::AutotileRule& rule : config.rules) {
    const std::vector<level::TilePattern> own = tile_filter(level, rule.solid).patterns;
    any.patterns.insert(any.patterns.end(), own.begin(), own.end());
    if (own.empty()) any.patterns.emplace_back();
  }
  return any.places_in(level.layers[level::require_physical(level, config.physical)].cells());
}

}  // namespace

Outcome TilesRenderJob::run(Context& context) const {
  require_png_name("-o", output);
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  const level::OpenLevel opened = open_level_input(input, tiling.open, context);
  const level::Level& level = opened.level;
  if (!level.layers.empty())
    level::require_square_grid(level.layers[level::find_layer(level, config.physical).value_or(0)]);
  const level::Atlases sheets = level::read_atlases(
      context.files, atlases, tile_size > 0 ? tile_size : level.tile_size, config);
  const std::string hint = "try a smaller --tile-size or --scale";
  const double side = std::max(std::round(sheets.tile_size * scale), 1.0);
  canvas::check_image_size(side, 5 * side, input, hint);

  SheetLevel drawn{static_cast<int>(side), {.source = level.source}};
  if (atlases.empty()) {
    add_built_in(drawn, level, config);
  } else if (const std::int64_t left_out = add_saved(drawn, opened, config, sheets)) {
    context.notes.write(fmt::format("left out {} of other sources\n", counted(left_out, "cell")));
  }
  if (grid) add_grid(drawn, solid_in_any_rule(level, config));
  if (!drawn.frame)
    fail_file(code::kNothingSolid, level.source->name(), "the level has nothing to draw");
  const Vec2d size = drawn.frame->max - drawn.frame->min;
  canvas::check_image_size(size.x, size.y, level.source->name(), hint);
  context.files.write(output,
                      canvas::encode_png(level::level_picture(drawn.level, {.frame = drawn.frame},
                                                              context.files, context.diagnostics)));
  return Outcome::yes;
}

}  // namespace sortie
