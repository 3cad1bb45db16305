#pragma once

#include <span>
#include <string_view>

#include "render/preview/captions.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

/// A part of the world on axes of equal scale, under a title, with a column for a legend beside it.
class Plot {
 public:
  Plot(Area area, bool y_up, std::string_view title, std::string_view detail);

  /// Clipped to the view.
  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] const View& view() const { return view_; }

  /// Rings a point of the picture, and labels it on the side that has room.
  void call_out(Vec2d at, std::string_view text, Color color);

  // Additions fill the legend's column from its top.
  void add_legend(std::span<const LegendEntry> entries);
  void add_note(std::string_view text, Color color = theme::kMuted);
  /// Takes `height` pixels of the column, and leaves the canvas unclipped to draw in them.
  Rect add_space(double height);

  /// Adds the axes and the scale bar, whose label ends in `unit`.
  [[nodiscard]] Image finish(const char* unit);

 private:
  View view_;
  Image image_;
  Canvas canvas_;
  Rect column_;  ///< What is left of it.
};

/// " px", or nothing for a world with units of its own.
inline const char* length_unit(const RunInfo& info) {
  return info.pixels_per_unit == 1 ? " px" : "";
}

}  // namespace sortie::preview
