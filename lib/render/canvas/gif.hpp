#pragma once

#include <memory>
#include <span>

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

}  // namespace sortie::canvas
