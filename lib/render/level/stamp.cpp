#include "render/level/stamp.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/math/box.hpp"

namespace sortie::level {

namespace {

/// As Tiled blends: a texel is first multiplied by its alpha and rounded to a byte, and an opacity
/// counts in 256ths. Godot's result is within 2 of that.
canvas::Color blended(canvas::Color top, canvas::Color bottom, double opacity) {
  if (top.a == 0) return bottom;
  if (top.a == 255 && opacity == 1) return top;
  const double kept = bottom.a / 255.0 * (1 - top.a / 255.0 * opacity);
  const double alpha = top.a / 255.0 * opacity + kept;
  if (alpha == 0) return {};
  const auto channel = [&](unsigned above, unsigned below) {
    const unsigned product = above * top.a;
    const unsigned premultiplied = (product + (product >> 8) + 128) >> 8;
    return static_cast<std::uint8_t>(std::min(
        std::nearbyint(static_cast<float>((premultiplied * opacity + below * kept) / alpha)),
        255.0F));
  };
  return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
          static_cast<std::uint8_t>(std::lround(alpha * 255))};
}

}  // namespace

void stamp(Image& picture, const Image& texture, const TileData& tile, const Affine& placement,
           const Tint& tint) {
  if (std::abs(placement.determinant()) < 1e-12 || tile.corner.x < 0 || tile.corner.y < 0) return;
  const Vec2d size = to_vector({std::min(tile.size.x, texture.width() - tile.corner.x),
                                std::min(tile.size.y, texture.height() - tile.corner.y)});
  const Box2d all{{}, to_vector({picture.width(), picture.height()})};
  const Box2d box = Box2d::around(placement({}), placement(size))
                        .with(placement({size.x, 0}))
                        .with(placement({0, size.y}));
  const Vec2d min = all.clamp(box.min);
  const Vec2d max = all.clamp(box.max);
  const Affine back = placement.inverse();
  const double opacity =
      (static_cast<int>(std::clamp(tint.channels[3], 0.0, 1.0) * 256) * 255 >> 8) / 255.0;
  const bool is_editor_art = tile.texture->pixels == nullptr;
  const bool is_tinted = tint != Tint();
  const auto times = [&](std::uint8_t value, std::size_t channel) {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp(value * tint.channels[channel], 0.0, 255.0)));
  };
  // A pixel whose middle is just on an edge goes to the tile on its left, or above it.
  constexpr double kMiddle = 0.5 - 1.0 / 1024;
  for (auto y = static_cast<int>(min.y); y < max.y; ++y) {
    const std::span<canvas::Color> row = picture.row(y);
    for (auto x = static_cast<int>(min.x); x < max.x; ++x) {
      const Vec2d from = back({x + kMiddle, y + kMiddle});
      if (!(from.x >= 0 && from.y >= 0 && from.x < size.x && from.y < size.y)) continue;
      canvas::Color color = texture.at(tile.corner.x + static_cast<int>(from.x),
                                       tile.corner.y + static_cast<int>(from.y));
      if (is_tinted) color = {times(color.r, 0), times(color.g, 1), times(color.b, 2), color.a};
      row[x] = is_editor_art ? blended(color, row[x], opacity) : over(color, row[x]);
    }
  }
}

}  // namespace sortie::level
