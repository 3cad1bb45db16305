#pragma once

#include <cstdint>

#include "formats/image/image.hpp"

namespace sortie::canvas {

struct Pixel {
  int x = 0;
  int y = 0;
};

/// How two pictures differ, laid corner on corner. A pixel that only one has counts as changed.
struct ImageDifference {
  bool same_size = true;
  std::int64_t changed = 0;  ///< Pixels. The rest of the fields mean nothing while this is 0.
  Pixel first;               ///< In reading order.
  Pixel worst;
  int worst_distance = 0;
  Pixel min;  ///< The corners of the box round every change, both inside it.
  Pixel max;
};

/// The largest difference in any channel, 0 to 255. Wholly transparent pixels are all alike.
int color_distance(Color a, Color b);

/// `color_distance` at one place in two pictures; 255 where only one of them reaches.
int pixel_distance(const Image& a, const Image& b, Pixel at);

/// A pixel has changed when its distance is above `tolerance`.
ImageDifference compare_images(const Image& expected, const Image& actual, int tolerance = 0);

}  // namespace sortie::canvas
