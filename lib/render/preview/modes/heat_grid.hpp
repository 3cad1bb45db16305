#pragma once

#include <cstdint>
#include <vector>

#include "render/preview/ticks.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

/// For each pixel of a view, the ticks in which a player resting there would be hit: by a bullet
/// anywhere along its step, as in the game. In a scene, the ticks in which an agent covers it.
class HeatGrid {
 public:
  /// Plays through `range`.
  HeatGrid(Run& run, const View& view, TickRange range, Progress& progress);

  [[nodiscard]] std::int32_t count(int x, int y) const { return counts_[y * stride_ + x]; }

  /// The share of the ticks that gets the hottest colour. Places above it, at muzzles, get it too.
  [[nodiscard]] double hottest_share() const { return hottest_share_; }

  /// The share of the view that nothing ever touches.
  [[nodiscard]] double safe_share() const { return safe_share_; }

  /// Colours the view's box, and leaves the safe places as they are.
  void paint(Image& image, double opacity) const;

 private:
  void cover(Vec2d from, Vec2d to, double radius);
  void cover_run(int y, double left, double right);
  void count_covered();
  void total_up();

  Rect box_;
  int width_;
  int height_;
  std::size_t stride_;  ///< Past the width, so that a run can end beyond the last pixel.
  std::int64_t ticks_;
  std::vector<std::uint64_t> covered_;  ///< A bit a pixel, for the tick in hand.
  std::vector<std::int32_t> counts_;    ///< Until `total_up`, each less the one to its left.
  double hottest_share_ = 1;
  double safe_share_ = 1;
};

/// The swatch for "never", then the ramp, with labels under them; 22 pixels high at zoom 1.
void draw_heat_bar(Canvas& canvas, Vec2d corner, double width, const HeatGrid& grid,
                   std::string_view never, double zoom);

}  // namespace sortie::preview
