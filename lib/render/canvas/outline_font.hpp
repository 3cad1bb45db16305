#pragma once

#include <optional>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::canvas {

/// A character from one of the TrueType fonts that are compiled in. Lengths are in pixels, from the
/// pen's place on the baseline, with y down.
struct OutlineGlyph {
  double advance = 0;
  /// Closed polygons: clockwise round ink, and the other way round holes.
  std::vector<std::vector<Vec2d>> contours;
};

/// Nothing if no font has the character, or if its script cannot be drawn a letter at a time from
/// left to right.
std::optional<OutlineGlyph> outline_glyph(char32_t code, double capital_height);

}  // namespace sortie::canvas
