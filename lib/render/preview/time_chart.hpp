#pragma once

#include <string_view>

#include "render/preview/theme.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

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
