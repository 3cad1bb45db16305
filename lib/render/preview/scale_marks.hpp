#pragma once

#include <string>
#include <vector>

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

}  // namespace sortie::preview
