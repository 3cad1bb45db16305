#pragma once

#include <cstdint>

namespace sortie::canvas {

/// sRGB, with alpha that is not premultiplied.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend constexpr bool operator==(Color, Color) = default;
};

/// An opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), 255};
}

/// `share` of the way from one colour to the other, for a share from 0 to 1.
constexpr Color mixed(Color from, Color to, double share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>((2 * (a + (b - a) * share) + 1) / 2);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
          channel(from.a, to.a)};
}

/// `color` with its alpha multiplied by `opacity`, from 0 to 1.
constexpr Color faded(Color color, double opacity) {
  return mixed({color.r, color.g, color.b, 0}, color, opacity);
}

/// `top` laid over `bottom`.
constexpr Color over(Color top, Color bottom) {
  if (top.a == 255) return top;
  if (top.a == 0) return bottom;
  if (bottom.a == 255) {
    const auto channel = [a = unsigned{top.a}](unsigned above, unsigned below) {
      return static_cast<std::uint8_t>((above * a + below * (255 - a) + 127) / 255);
    };
    return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b), 255};
  }
  const unsigned upper = top.a * 255U;
  const unsigned lower = bottom.a * (255U - top.a);
  const unsigned total = upper + lower;
  const auto channel = [=](unsigned above, unsigned below) {
    return static_cast<std::uint8_t>((above * upper + below * lower + total / 2) / total);
  };
  return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
          static_cast<std::uint8_t>((total + 127) / 255)};
}

}  // namespace sortie::canvas
