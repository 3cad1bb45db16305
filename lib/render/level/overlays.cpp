#include "render/level/overlays.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/level/terrain/field.hpp"

namespace sortie::level {

DifferenceMarks::DifferenceMarks()
    : options_{.dimmed = true,
               .overlays = {{{}, canvas::rgb(0xff3355), 0.35},
                            {{}, canvas::rgb(0x3ddc84), 0.15},
                            {{}, canvas::rgb(0xffc53d), 0.15}}} {}

CellVisitor DifferenceMarks::marker(const TileLayer& layer) {
  return [this, grid = layer.grid(), place = layer.transform](const CellDifference& cell) {
    const std::size_t overlay = !cell.actual ? 0 : !cell.expected ? 1 : 2;
    for (Vec2d& corner : options_.overlays[overlay].shapes.emplace_back(grid.outline()))
      corner = place(grid.center(cell.at) + corner);
  };
}

Image DifferenceMarks::whole(const Level& level, Files& files, Diagnostics& diagnostics) const {
  return level_picture(level, options_, files, diagnostics);
}

Image DifferenceMarks::close_up(const Level& level, Files& files, Diagnostics& diagnostics) const {
  constexpr double kWantedSide = 720;
  LevelPictureOptions options = options_;
  for (const Overlay& overlay : options.overlays) {
    for (const Polygon& cell : overlay.shapes) {
      const double margin = 3 * length(cell[cell.size() / 2] - cell.front());
      const Box2d round = Box2d::around(cell.front(), cell[cell.size() / 2]).grown(margin);
      options.frame = options.frame ? options.frame->with(round) : round;
    }
  }
  if (options.frame) {
    const Vec2d size = options.frame->max - options.frame->min;
    const double fit = kWantedSide / std::max({size.x, size.y, 1.0});
    options.scale = fit >= 1 ? std::min(std::floor(fit), 8.0) : std::min(2 * fit, 1.0);
  }
  return level_picture(level, options, files, diagnostics);
}

std::vector<Overlay> wall_overlays(const Walls& walls) {
  constexpr canvas::Color kSolid = canvas::rgb(0x29e6ff);
  Overlay one_way{.color = canvas::rgb(0xffc53d)};
  for (const OneWayWall& wall : walls.one_way) one_way.shapes.push_back(wall.outline);
  return {{.shapes = walls.polygons, .color = kSolid, .focus = walls.focus},
          {.shapes = walls.lines, .color = kSolid, .is_open = true},
          one_way};
}

Overlay seam_overlay(const Level& level, std::span<const std::string> layers) {
  Overlay overlay{.color = canvas::rgb(0xff3355), .fill = 0.6};
  for (const std::size_t layer : chosen_layers(level, layers)) {
    TileSet* const set = level.layers[layer].tile_set();
    if (set == nullptr) continue;
    const Grid grid = level.layers[layer].grid();
    const Adjacency& adjacency = grid.adjacency();
    for (const TerrainSeam& seam :
         terrain_seams(level.layers[layer].cells(), grid, set->terrain_sets())) {
      // A junction lies midway among the cells that share it.
      const Junction& junction =
          *std::ranges::find(adjacency.junctions, seam.peering, &Junction::peering);
      Vec2d middle = grid.center(seam.first);
      for (const Junction::Sharer& sharer : junction.sharers) {
        const auto [across, down] = adjacency.neighbours[sharer.neighbour];
        middle += Vec2d{static_cast<double>(across) * grid.step.x,
                        static_cast<double>(down) * grid.step.y} /
                  static_cast<double>(junction.sharers.size() + 1);
      }
      const double reach = std::min(grid.cell_size.x, grid.cell_size.y) / 6;
      const Affine place = level.layers[layer].transform * Affine::shift(middle);
      overlay.shapes.push_back(
          {place({0, -reach}), place({reach, 0}), place({0, reach}), place({-reach, 0})});
    }
  }
  return overlay;
}

}  // namespace sortie::level
