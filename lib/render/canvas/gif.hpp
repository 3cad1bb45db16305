#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/image/image.hpp"
#include "render/canvas/lzw.hpp"

// A GIF is its header, each frame's bytes in turn, and its trailer.

namespace sortie::canvas {

/// One fewer than the format has, which leaves an index for "as in the frame before".
inline constexpr int kMaxGifColors = 255;

/// Of an animation that loops. `palette` holds 1 to `kMaxGifColors`.
std::string gif_header(int width, int height, std::span<const Color> palette);

inline constexpr std::string_view kGifTrailer = ";";

/// Encodes frames, in any order. It reuses its tables, so each thread needs its own.
class GifFrameEncoder {
 public:
  GifFrameEncoder(int width, std::size_t colors);

  /// Shows `frame`, which holds places in the palette, for 2 to 65,535 hundredths of a second.
  /// Browsers slow any shorter frame to a tenth. `before` is empty for the first frame.
  std::string encode(std::span<const std::uint8_t> before, std::span<const std::uint8_t> frame,
                     int hundredths);

 private:
  int width_;
  std::uint8_t transparent_;  ///< The first index past the palette.
  LzwEncoder lzw_;
};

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
