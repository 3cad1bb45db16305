#pragma once

#include "analysis/level/compare.hpp"
#include "load/level/walls/walls.hpp"
#include "render/level/level_picture.hpp"

namespace sortie::level {

/// Gathers the cells that differ, and draws them over a dimmed level: red for missing, green for
/// extra and amber for changed.
class DifferenceMarks {
 public:
  DifferenceMarks();

  /// The visitor that marks one layer's cells. The marks must outlive the visitor.
  CellVisitor marker(const TileLayer& layer);

  Image whole(const Level& level, Files& files, Diagnostics& diagnostics) const;
  /// Draws only the marked cells and their surroundings, enlarged.
  Image close_up(const Level& level, Files& files, Diagnostics& diagnostics) const;

 private:
  LevelPictureOptions options_;
};

/// Outlines in cyan, and in amber for one-way walls.
std::vector<Overlay> wall_overlays(const Walls& walls);
/// A mark on each terrain seam of these layers, or of all.
Overlay seam_overlay(const Level& level, std::span<const std::string> layers);

}  // namespace sortie::level
