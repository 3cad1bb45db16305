#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formats/files/stream.hpp"
#include "formats/image/image.hpp"

namespace sortie::canvas {

/// Streams a looping animation, in memory that does not grow with its length.
class GifWriter {
 public:
  /// One fewer than the format has, which leaves an index for "as in the frame before".
  static constexpr int kMaxColors = 255;

  /// `palette` holds 1 to `kMaxColors`.
  GifWriter(Writer& out, int width, int height, std::span<const Color> palette);
  ~GifWriter();

  /// Shows a frame, as places in the palette, for 2 to 65,535 hundredths of a second. Browsers slow
  /// any shorter frame to a tenth.
  void add(std::span<const std::uint8_t> indices, int hundredths);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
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
