#include "render/canvas/palette.hpp"

#include <algorithm>
#include <bit>

namespace sortie::canvas {
namespace {

constexpr int kMemoBits = 16;

}  // namespace

PaletteMatcher::PaletteMatcher(std::span<const Color> palette)
    : palette_(palette), memo_(1 << kMemoBits, nearest(rgb(0))) {}

std::uint8_t PaletteMatcher::nearest(Color color) const {
  const auto distance = [color](Color other) {
    const int r = color.r - other.r;
    const int g = color.g - other.g;
    const int b = color.b - other.b;
    return 3 * r * r + 4 * g * g + 2 * b * b;
  };
  return static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) -
                                   palette_.begin());
}

void PaletteMatcher::match(std::span<const Color> pixels, std::span<std::uint8_t> indices) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t* const memo = memo_.data();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const std::uint32_t channels = std::bit_cast<std::uint32_t>(pixels[i]) << 8;
    std::uint32_t& entry = memo[channels * 0x9e3779b1U >> (32 - kMemoBits)];
    if ((entry ^ channels) > 255) entry = channels | nearest(pixels[i]);
    indices[i] = static_cast<std::uint8_t>(entry);
  }
}

}  // namespace sortie::canvas
