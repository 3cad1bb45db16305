#include "formats/image/image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::canvas {
namespace {

std::string spelled_side(double pixels) {
  return pixels >= 0 && pixels < 1e15 ? with_commas(static_cast<std::int64_t>(pixels))
                                      : fmt::format("{:g}", pixels);
}

}  // namespace

void check_image_size(double width, double height, const std::string& file, std::string hint) {
  const bool too_small = width < 1 || height < 1;
  if (!too_small && width <= limits::kImageSide && height <= limits::kImageSide) return;
  const std::string size = fmt::format("{} x {} px", spelled_side(width), spelled_side(height));
  if (too_small) fail_file(code::kLimit, file, fmt::format("a picture of {} is empty", size));
  fail_file(code::kLimit, file,
            fmt::format("a picture of {} is past the limit of {} px a side", size,
                        with_commas(limits::kImageSide)),
            std::move(hint));
}

Image::Image(std::int64_t width, std::int64_t height, Color ground) {
  check_image_size(static_cast<double>(width), static_cast<double>(height));
  width_ = static_cast<int>(width);
  height_ = static_cast<int>(height);
  pixels_.assign(static_cast<std::size_t>(width * height), ground);
}

void Image::paste(const Image& top, int x, int y) {
  const int left = std::max(0, x);
  const int count = std::min(width_, x + top.width_) - left;
  const int bottom = std::min(height_, y + top.height_);
  for (int to_y = std::max(0, y); to_y < bottom && count > 0; ++to_y) {
    const Color* from = &top.row(to_y - y)[left - x];
    for (Color& pixel : row(to_y).subspan(left, count)) {
      if (const Color above = *from++; above.a != 0) pixel = over(above, pixel);
    }
  }
}

}  // namespace sortie::canvas
