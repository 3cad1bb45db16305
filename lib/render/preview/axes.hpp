#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/preview/theme.hpp"
#include "render/preview/ticks.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
double round_step(double rough);

/// The multiples of `step` from `min` to `min + size`.
std::vector<double> round_values(double min, double size, double step);

/// A multiple of a round step, as an axis shows it.
std::string round_label(double value);

/// The world's units from one line of a view's grid to the next.
double grid_step(const View& view);

/// A labelled bar, one step of the grid long, with a lower corner at `corner`. Returns its width.
double draw_scale_bar(Canvas& canvas, Vec2d corner, Align side, const View& view, const char* unit);

/// A panel with a run's ticks along it.
struct Chart {
  Canvas& canvas;
  const RunInfo& info;
  TickRange range;
  double zoom;
  bool bare;
  Rect box;  ///< The panel being drawn.

  [[nodiscard]] double x_of(double tick) const;
  [[nodiscard]] double hairline() const;
  void label(Vec2d at, std::string_view text, Color color, Align align, Color halo = {}) const;
};

/// Every other verse is shaded. Captions go over the panel when `captioned`.
void draw_verses(const Chart& chart, bool captioned);

/// Seconds and ticks, under the panel.
void draw_time_axis(const Chart& chart);

}  // namespace sortie::preview
