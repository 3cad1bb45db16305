#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/image/color.hpp"

namespace sortie::canvas {

/// Throws `Error`, blaming `file` if there is one, when a side is past the limit or under a pixel.
/// The sides are reals so that a product can be checked before it is made an integer.
void check_image_size(double width, double height, const std::string& file = {},
                      std::string hint = {});

enum class PictureFormat : std::uint8_t { other, png, jpeg, webp, svg };

struct PictureHeader {
  PictureFormat format = PictureFormat::other;
  std::int32_t width = 0;  ///< In pixels; 0 if the header does not say, or is cut short.
  std::int32_t height = 0;
};

/// What the start of a file says of its picture. Nothing is decoded.
PictureHeader picture_header(std::string_view bytes);

/// Rows of pixels, from the top.
class Image {
 public:
  Image() = default;
  /// Checks the size before it allocates. The default ground is transparent.
  Image(std::int64_t width, std::int64_t height, Color ground = {});

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  [[nodiscard]] std::span<Color> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
  [[nodiscard]] std::span<Color> row(int y) { return pixels().subspan(index(0, y), width_); }
  [[nodiscard]] std::span<const Color> row(int y) const {
    return pixels().subspan(index(0, y), width_);
  }
  [[nodiscard]] Color& at(int x, int y) { return pixels_[index(x, y)]; }
  [[nodiscard]] Color at(int x, int y) const { return pixels_[index(x, y)]; }

  /// Lays `top` over this one, with its corner at (x, y). What falls outside is dropped.
  void paste(const Image& top, int x, int y);

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * width_ + x;
  }

  int width_ = 0;
  int height_ = 0;
  std::vector<Color> pixels_;
};

}  // namespace sortie::canvas

namespace sortie {
using canvas::Image;
}
