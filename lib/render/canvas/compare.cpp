#include "render/canvas/compare.hpp"

#include <algorithm>
#include <cstdlib>

namespace sortie::canvas {

int color_distance(Color a, Color b) {
  if (a == b || (a.a == 0 && b.a == 0)) return 0;
  return std::max(
      {std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

int pixel_distance(const Image& a, const Image& b, Pixel at) {
  const bool in_a = at.x < a.width() && at.y < a.height();
  const bool in_b = at.x < b.width() && at.y < b.height();
  if (in_a && in_b) return color_distance(a.at(at.x, at.y), b.at(at.x, at.y));
  return in_a || in_b ? 255 : 0;
}

ImageDifference compare_images(const Image& expected, const Image& actual, int tolerance) {
  ImageDifference found;
  found.same_size = expected.width() == actual.width() && expected.height() == actual.height();
  // No tolerance excuses a pixel that is missing.
  const int shared_width = std::min(expected.width(), actual.width());
  const int shared_height = std::min(expected.height(), actual.height());
  for (int y = 0; y < std::max(expected.height(), actual.height()); ++y) {
    const int width = std::max(y < expected.height() ? expected.width() : 0,
                               y < actual.height() ? actual.width() : 0);
    for (int x = 0; x < width; ++x) {
      const int distance = pixel_distance(expected, actual, {x, y});
      if (distance <= tolerance && x < shared_width && y < shared_height) continue;
      if (found.changed++ == 0) found.first = found.min = found.max = {x, y};
      if (distance > found.worst_distance) {
        found.worst = {x, y};
        found.worst_distance = distance;
      }
      found.min.x = std::min(found.min.x, x);
      found.max = {std::max(found.max.x, x), y};
    }
  }
  return found;
}

}  // namespace sortie::canvas
