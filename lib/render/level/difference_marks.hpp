#pragma once

#include "analysis/level/compare.hpp"
#include "render/level/level_picture.hpp"

namespace sortie::level {

/// Gathers the cells that differ, and draws them over a dimmed level: red for missing, green for
/// extra and amber for changed.
class DifferenceMarks {
 public:
  DifferenceMarks();

  /// For comparing one layer. It must not outlive this.
  CellVisitor marker(Level& level, std::size_t layer);

  Image whole(Level& level, Files& files, Diagnostics& diagnostics) const;
  /// Only the marked cells and what is round them, enlarged.
  Image close_up(Level& level, Files& files, Diagnostics& diagnostics) const;

 private:
  LevelPictureOptions options_;
};

}  // namespace sortie::level
