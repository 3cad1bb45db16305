#pragma once

#include <string>
#include <string_view>

#include "render/canvas/outline.hpp"

namespace sortie::canvas {

/// Text is drawn from fonts that are compiled in, so that no picture depends on what a machine has
/// installed. A character that no font has is drawn as a box.
struct Font {
  double size = 9;  ///< The height of a capital, in pixels.
  bool bold = false;
};

/// The width of `text`, in pixels.
double text_width(std::string_view text, Font font);

/// `text`, cut in the middle with an ellipsis if it is wider than `width`.
std::string fitted_text(std::string_view text, Font font, double width);

/// Whether the fonts have every character of `text`.
bool can_spell(std::string_view text);

/// Adds the letters, starting at `at` on the baseline, with their strokes `spread` pixels wider.
void add_text(Outline& outline, Vec2d at, std::string_view text, Font font, double spread = 0);

}  // namespace sortie::canvas
