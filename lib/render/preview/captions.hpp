#pragma once

#include <span>
#include <string_view>

#include "render/preview/legend.hpp"
#include "render/preview/view.hpp"

// Captions lie over the field, so that pixel (x, y) of a picture stays point (x, y) of the field.

namespace sortie::preview {

/// A dark ground for text, through which the picture still shows.
void draw_plate(Canvas& canvas, Rect box, double zoom);

/// The title at the top left and `detail` at the top right, or under it if the view is narrow.
void draw_header(Canvas& canvas, const View& view, std::string_view title, std::string_view detail);

/// The legend, unless there is nothing to tell apart, and a scale bar if the view has no field.
void draw_footer(Canvas& canvas, const View& view, const RunInfo& info,
                 std::span<const LegendEntry> legend);

}  // namespace sortie::preview
