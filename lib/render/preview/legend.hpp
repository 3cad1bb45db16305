#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "render/preview/theme.hpp"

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

}  // namespace sortie::preview
