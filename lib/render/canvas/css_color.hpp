#pragma once

#include <fmt/core.h>

#include <string>

#include "formats/image/color.hpp"

namespace sortie::canvas {

/// `#rrggbb`, or `#rrggbbaa` for a colour that is not opaque.
inline std::string css_color(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b) +
         (color.a == 255 ? "" : fmt::format("{:02x}", color.a));
}

}  // namespace sortie::canvas
