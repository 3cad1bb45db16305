#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "render/preview/theme.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

enum class Swatch { dot, ring, needle, dart, line, cross, patch };

struct LegendEntry {
  std::string label;
  Color color;
  Swatch swatch = Swatch::dot;
};

/// One entry a line, from the top of `box`, cut with a count. Returns the height that it took.
double draw_legend_column(Canvas& canvas, Rect box, std::span<const LegendEntry> entries);

/// One line on a plate, with its lower left corner at `corner`, cut with a count.
void draw_legend_row(Canvas& canvas, Vec2d corner, double width,
                     std::span<const LegendEntry> entries, double zoom);

// Captions lie over the field, so that pixel (x, y) of a picture stays point (x, y) of the field.

/// A dark ground for text, through which the picture still shows.
void draw_plate(Canvas& canvas, Rect box, double zoom);

/// The title at the top left and `detail` at the top right, or under it if the view is narrow.
void draw_header(Canvas& canvas, const View& view, std::string_view title, std::string_view detail);

/// The legend, unless there is nothing to tell apart, and a scale bar if the view has no field.
void draw_footer(Canvas& canvas, const View& view, const RunInfo& info,
                 std::span<const LegendEntry> legend);

}  // namespace sortie::preview
