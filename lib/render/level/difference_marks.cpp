#include "render/level/difference_marks.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::level {

DifferenceMarks::DifferenceMarks()
    : options_{.dimmed = true,
               .overlays = {{{}, canvas::rgb(0xff3355), 0.35},
                            {{}, canvas::rgb(0x3ddc84), 0.15},
                            {{}, canvas::rgb(0xffc53d), 0.15}}} {}

CellVisitor DifferenceMarks::marker(Level& level, std::size_t layer) {
  return [this, grid = level.grid(layer).value_or(Grid()),
          place = level.layers()[layer].transform](const CellDifference& cell) {
    const std::size_t overlay = !cell.actual ? 0 : !cell.expected ? 1 : 2;
    options_.overlays[overlay].shapes.push_back(cell_outline(grid, place, cell.at));
  };
}

Image DifferenceMarks::whole(Level& level, Files& files, Diagnostics& diagnostics) const {
  return level_picture(level, options_, files, diagnostics);
}

Image DifferenceMarks::close_up(Level& level, Files& files, Diagnostics& diagnostics) const {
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

}  // namespace sortie::level
