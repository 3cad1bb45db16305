#pragma once

#include <string_view>

namespace sortie::canvas {

/// The centre lines of one character.
///
/// In `strokes`, x runs from 0 to 10 across the glyph, whatever its width, and y runs up: -4 is a
/// descender, 0 the baseline, 10 the top of an x and 14 of a capital. `M x y` starts a stroke
/// (alone, it is a dot); `L x y`, `H x` and `V y` are lines; `Q cx cy x y` is a quadratic curve;
/// `h x y` and `v x y` are quarter ovals that set off horizontally and vertically; `Z` closes a
/// loop.
struct Glyph {
  char32_t code = 0;
  double width = 0;  ///< In the units of y.
  std::string_view strokes;
  double extra_gap = 0;  ///< After it, in the same units.
};

/// A glyph, with an accent over or under it if `accent` is not empty.
struct Letter {
  Glyph glyph;
  std::string_view accent;
  bool raised = false;   ///< The accent stands over a capital.
  bool missing = false;  ///< The font lacks it, and `glyph` is a box.
};

Letter letter_for(char32_t code);

}  // namespace sortie::canvas
