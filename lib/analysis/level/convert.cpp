#include "analysis/level/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "load/level/codes.hpp"
#include "project/paths.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

/// Works out a tile set for each source, for a format that must declare them.
class SheetPlanner {
 public:
  explicit SheetPlanner(const std::string& path) : path_(path) {}

  void hold(std::int32_t source, Point atlas) {
    constexpr std::int32_t kMaxSources = 1024;
    if (source >= kMaxSources) {
      fail_file(
          code::kCellRange, path_, fmt::format("a new Tiled map cannot hold source {}", source),
          fmt::format("each number up to it would be a tile set, and {} is the most", kMaxSources));
    }
    while (std::ssize(sheets_) <= source) {
      sheets_.push_back(
          {sheets_.empty() ? "atlas.png" : fmt::format("atlas-{}.png", sheets_.size()), {1, 1}});
    }
    Point& size = sheets_[source].size;
    size = CellBox{{}, size}.with(atlas + Point{1, 1}).max;
  }

  void use_picture(std::int32_t source, const Atlases::Atlas& atlas, int tile_size) {
    const Point size{atlas.image.width() / tile_size, atlas.image.height() / tile_size};
    if (!CellBox{{}, size}.contains(sheets_[source].size)) {
      fail_file(code::kCellRange, atlas.path,
                fmt::format("the atlas is {} by {} tiles, and the level needs {} by {}", size.x,
                            size.y, sheets_[source].size.x, sheets_[source].size.y),
                "check --layout and --tile-size");
    }
    sheets_[source] = {path_from(path_, atlas.path), size};
  }

  /// Whether the cell can join its source without making that sheet any larger.
  [[nodiscard]] bool leaves_alone(const Tile& tile) const {
    return tile.source >= std::ssize(sheets_) ||
           CellBox{{1, 1}, sheets_[tile.source].size}.contains(tile.atlas + Point{1, 1});
  }

  std::vector<LevelPlan::Sheet>& sheets() { return sheets_; }

 private:
  const std::string& path_;
  std::vector<LevelPlan::Sheet> sheets_;
};

/// Fills in the plan's sheets. The physical layer shares the visual ones' where it can, so that
/// sources keep their numbers. Otherwise it moves to sheets of its own, since a sheet must stay the
/// size of its picture: the result is then what to add to its sources.
std::int32_t plan_sheets(const Conversion& conversion, const std::string& path, LevelPlan& plan) {
  SheetPlanner planner(path);
  for (const VisualLayer& layer : conversion.visuals) {
    for (const TileUse& use : layer.cells.uses()) planner.hold(use.tile.source, use.tile.atlas);
    for (const BoundRule& bound : layer.rules) {
      const std::int32_t source = bound.source.value_or(0);
      planner.hold(source, bound.rule->table.sheet() - Point{1, 1});
      if (conversion.atlases.all.empty()) continue;
      planner.use_picture(source, conversion.atlases.of(*bound.rule, conversion.config),
                          conversion.atlases.tile_size);
    }
  }
  const auto drawn_with = [&](std::int32_t source) {
    return std::any_of(conversion.visuals.begin(), conversion.visuals.end(),
                       [source](const VisualLayer& layer) { return layer.draws_with(source); });
  };
  const auto physical = conversion.physical.uses();
  const bool fits = std::all_of(physical.begin(), physical.end(), [&](const TileUse& use) {
    return !drawn_with(use.tile.source) || planner.leaves_alone(use.tile);
  });
  const auto moved_by = static_cast<std::int32_t>(fits ? 0 : planner.sheets().size());
  for (const TileUse& use : physical) planner.hold(use.tile.source + moved_by, use.tile.atlas);

  for (const LevelPlan::Sheet& sheet : planner.sheets()) {
    if (area_of({{1, 1}, sheet.size}) <= limits::kLayerCells) continue;
    fail_file(code::kCellRange, path,
              fmt::format("a new Tiled map cannot hold a tile set of {} by {}", sheet.size.x,
                          sheet.size.y));
  }
  plan.sheets = planner.sheets();
  return moved_by;
}

}  // namespace

void write_converted(Files& files, Diagnostics& diagnostics, const Conversion& conversion,
                     const Format& format, const std::string& path, Writer& out) {
  const std::vector<TileLayer>& layers = conversion.from.layers;
  LevelPlan plan{.tile_size = conversion.atlases.tile_size};
  const std::int32_t moved_by = format.needs_sheets ? plan_sheets(conversion, path, plan) : 0;
  Cells moved;
  if (moved_by != 0) {
    moved = conversion.physical.with_tiles([moved_by](const Tile& tile) {
      return Tile{tile.source + moved_by, tile.atlas, tile.alt};
    });
  }
  plan.layers.push_back({std::string(kPhysical), moved_by == 0 ? &conversion.physical : &moved,
                         conversion.physical_layer.tile_set_path});
  for (const VisualLayer& layer : conversion.visuals) {
    const AutotileRule& rule = *layer.rules.front().rule;
    plan.layers.push_back({conversion.visuals.size() == 1 ? std::string(kVisual) : rule.visual.text,
                           &layer.cells, layer.index ? layers[*layer.index].tile_set_path : "",
                           conversion.config.shift_of(rule)});
  }

  // The new file is filled in as any other of its format would be.
  const Source& blank = files.hold(path == "-" ? "<stdout>" : path, format.blank(plan));
  const OpenLevel opened = open_level({files, diagnostics, blank, {}, {}});
  if (opened.level.layers.size() != plan.layers.size()) {
    fail_file(code::kUnknownLayer, blank.name(), "a JSON level's layer cannot start with \"x-\"");
  }
  std::vector<LayerChange> changes;
  changes.reserve(plan.layers.size());
  for (const auto& layer : plan.layers) changes.push_back({changes.size(), layer.cells});
  write_spliced(blank, opened.write(changes), out);
}

}  // namespace sortie::level
