#include "render/preview/plots/difference_picture.hpp"

#include <algorithm>

#include "render/canvas/compare.hpp"
#include "render/preview/theme.hpp"

namespace sortie::preview {

Image difference_picture(const Image& expected, const Image& actual, int tolerance) {
  Image image(std::max(expected.width(), actual.width()),
              std::max(expected.height(), actual.height()), theme::kGround);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const int distance = canvas::pixel_distance(expected, actual, {x, y});
      if (distance > tolerance) {
        // Even a change by one shade must catch the eye.
        image.at(x, y) = mixed(canvas::rgb(0xb8203c), canvas::rgb(0xff5a6a), distance / 255.0);
      } else if (x < expected.width() && y < expected.height()) {
        const Color pixel = over(expected.at(x, y), theme::kGround);
        const double lightness = (3 * pixel.r + 6 * pixel.g + pixel.b) / 2550.0;
        image.at(x, y) = mixed(theme::kGround, theme::kWall, lightness * 0.7);
      }
    }
  }

  // A few pixels are easy to miss, so a small change gets a box round it.
  const canvas::ImageDifference found = canvas::compare_images(expected, actual, tolerance);
  const Rect box{found.min.x - 6.0, found.min.y - 6.0, found.max.x - found.min.x + 13.0,
                 found.max.y - found.min.y + 13.0};
  if (found.changed > 0 && box.width * box.height * 4 < 1.0 * image.width() * image.height()) {
    Canvas(image).border(box, 1, theme::kSlot);
  }
  return image;
}

}  // namespace sortie::preview
