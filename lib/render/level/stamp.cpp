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

// A pixel whose middle is just on an edge goes to the shape on its left, or above it.
constexpr double kPixelMiddle = 0.5 - 1.0 / 1024;

/// Lays tinted colours over pixels.
class TintedBrush {
 public:
  explicit TintedBrush(const Tint& tint)
      : tint_(tint),
        opacity_((static_cast<int>(std::clamp(tint.channels[3], 0.0, 1.0) * 256) * 255 >> 8) /
                 255.0),
        is_tinted_(tint != Tint()) {}

  void paint(canvas::Color& pixel, canvas::Color color) const {
    if (is_tinted_) color = {times(color.r, 0), times(color.g, 1), times(color.b, 2), color.a};
    pixel = blended(color, pixel, opacity_);
  }

 private:
  [[nodiscard]] std::uint8_t times(std::uint8_t value, std::size_t channel) const {
    return static_cast<std::uint8_t>(
        std::lround(std::clamp(value * tint_.channels[channel], 0.0, 255.0)));
  }

  Tint tint_;
  double opacity_;
  bool is_tinted_;
};

/// The texel that a whole coordinate stands for, along a side of `size`; -1 for none.
int texel_along(double at, int size, Picture::Beyond beyond) {
  if (at >= 0 && at < size) return static_cast<int>(at);
  if (beyond == Picture::Beyond::nothing || !(std::abs(at) < 1e15)) return -1;
  if (beyond == Picture::Beyond::edge) return at < 0 ? 0 : size - 1;
  const std::int64_t period = 2 * std::int64_t{size};
  const auto within = static_cast<int>((static_cast<std::int64_t>(at) % period + period) % period);
  return within < size                       ? within
         : beyond == Picture::Beyond::repeat ? within - size
                                             : 2 * size - 1 - within;
}

canvas::Color nearest_texel(const Image& texture, Vec2d at, Picture::Beyond beyond) {
  const int x = texel_along(std::floor(at.x), texture.width(), beyond);
  const int y = texel_along(std::floor(at.y), texture.height(), beyond);
  return x < 0 || y < 0 ? canvas::Color() : texture.at(x, y);
}

/// A clear texel lends no colour, as in a picture that Godot has imported.
canvas::Color smooth_texel(const Image& texture, Vec2d at, Picture::Beyond beyond) {
  const Vec2d first{std::floor(at.x - 0.5), std::floor(at.y - 0.5)};
  const Vec2d past = at - Vec2d{0.5, 0.5} - first;
  std::array<double, 4> sum{};
  for (const double y : {0, 1}) {
    for (const double x : {0, 1}) {
      const canvas::Color color = nearest_texel(texture, first + Vec2d{x, y}, beyond);
      const double weight =
          (x == 0 ? 1 - past.x : past.x) * (y == 0 ? 1 - past.y : past.y) * color.a;
      sum = {sum[0] + weight * color.r, sum[1] + weight * color.g, sum[2] + weight * color.b,
             sum[3] + weight};
    }
  }
  if (!(sum[3] > 0)) return {};
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
  return {byte(sum[0] / sum[3]), byte(sum[1] / sum[3]), byte(sum[2] / sum[3]), byte(sum[3])};
}

}  // namespace

void stamp(Image& image, const Image* texture, const Picture& picture, const Affine& placement,
           const Tint& tint, bool is_smooth) {
  if (!(std::abs(placement.determinant()) >= 1e-12) || picture.outline.empty()) return;
  const auto first_pixel = [](double edge, int size) {
    return static_cast<int>(
        std::min<double>(size, std::max(0.0, std::floor(edge - kPixelMiddle) + 1)));
  };
  // Where each edge crosses the middle of each row.
  const Polygon corners = transformed(picture.outline, placement);
  std::vector<std::pair<int, int>> crossings;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [top, bottom] =
        std::ranges::minmax(corners[i], corners[(i + 1) % corners.size()], {}, &Vec2d::y);
    for (int y = first_pixel(top.y, image.height()); y < first_pixel(bottom.y, image.height());
         ++y) {
      const double x = top.x + (bottom.x - top.x) * (y + kPixelMiddle - top.y) / (bottom.y - top.y);
      crossings.emplace_back(y, first_pixel(x, image.width()));
    }
  }
  std::ranges::sort(crossings);
  const Affine back = placement.inverse();
  const TintedBrush brush(tint);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto [y, first] = crossings[i];
    for (int x = first; x < crossings[i + 1].second; ++x) {
      brush.paint(image.at(x, y),
                  texture == nullptr ? canvas::rgb(0xffffff)
                  : is_smooth ? smooth_texel(*texture, back({x + 0.5, y + 0.5}), picture.beyond)
                              : nearest_texel(*texture, back({x + kPixelMiddle, y + kPixelMiddle}),
                                              picture.beyond));
    }
  }
}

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
  const TintedBrush brush(tint);
  const bool is_editor_art = tile.texture->pixels == nullptr;
  for (auto y = static_cast<int>(min.y); y < max.y; ++y) {
    const std::span<canvas::Color> row = picture.row(y);
    for (auto x = static_cast<int>(min.x); x < max.x; ++x) {
      const Vec2d from = back({x + kPixelMiddle, y + kPixelMiddle});
      if (!(from.x >= 0 && from.y >= 0 && from.x < size.x && from.y < size.y)) continue;
      const canvas::Color color = texture.at(tile.corner.x + static_cast<int>(from.x),
                                             tile.corner.y + static_cast<int>(from.y));
      if (is_editor_art) {
        brush.paint(row[x], color);
      } else {
        row[x] = over(color, row[x]);
      }
    }
  }
}

}  // namespace sortie::level
