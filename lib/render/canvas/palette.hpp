#pragma once

#include <span>
#include <vector>

#include "formats/image/image.hpp"

namespace sortie::canvas {

/// Finds the nearest of up to 256 colours. It remembers its answers, so each thread needs its own.
class PaletteMatcher {
 public:
  /// `palette` must outlive it.
  explicit PaletteMatcher(std::span<const Color> palette);

  /// Gives each pixel's place in the palette.
  void match(std::span<const Color> pixels, std::span<std::uint8_t> indices);

 private:
  [[nodiscard]] std::uint8_t nearest(Color color) const;

  std::span<const Color> palette_;
  /// Colours seen before, by a hash of each: its three channels above its index in the palette.
  std::vector<std::uint32_t> memo_;
};

}  // namespace sortie::canvas
