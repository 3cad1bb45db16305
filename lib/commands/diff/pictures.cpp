#include <fmt/core.h>

#include "commands/diff/comparison.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "render/canvas/compare.hpp"
#include "render/canvas/css_color.hpp"
#include "render/preview/plots/difference_picture.hpp"

namespace sortie {
namespace {

/// As CSS writes it, or "nothing" outside the picture.
std::string pixel_color(const Image& image, canvas::Pixel at) {
  if (at.x >= image.width() || at.y >= image.height()) return "nothing";
  return canvas::css_color(image.at(at.x, at.y));
}

}  // namespace

Comparison diff_pictures(const Image& expected, const Image& actual, double tolerance,
                         Illustrate illustrate) {
  if (tolerance >= 255) {
    fail_usage("with a tolerance of 255 or more, any two pictures would be the same",
               "it is how far a pixel's red, green, blue or alpha may be off, out of 255");
  }
  const int steps = static_cast<int>(tolerance);
  const canvas::ImageDifference found = canvas::compare_images(expected, actual, steps);
  const auto line = [&](canvas::Pixel at) {
    return fmt::format("pixel ({}, {}): expected {}, actual {}\n", at.x, at.y,
                       pixel_color(expected, at), pixel_color(actual, at));
  };
  const auto json = [&](canvas::Pixel at) -> Json {
    if (found.changed == 0) return {};
    return {{"pixel", {at.x, at.y}},
            {"expected", pixel_color(expected, at)},
            {"actual", pixel_color(actual, at)},
            {"distance", canvas::pixel_distance(expected, actual, at)}};
  };

  Comparison comparison{.same = found.same_size && found.changed == 0};
  if (comparison.same) {
    comparison.text = fmt::format("same: {}x{} pixels\n", expected.width(), expected.height());
  }
  if (!found.same_size) {
    comparison.text =
        fmt::format("the size differs: expected {}x{}, actual {}x{}\n", expected.width(),
                    expected.height(), actual.width(), actual.height());
  }
  if (found.changed > 0) {
    comparison.text += fmt::format(
        "first difference: {}worst difference: {}different: {}, between ({}, {}) and ({}, {})\n",
        line(found.first), line(found.worst), counted(found.changed, "pixel"), found.min.x,
        found.min.y, found.max.x, found.max.y);
  }
  comparison.json = json_line({{"kind", "picture"},
                               {"same", comparison.same},
                               {"first", json(found.first)},
                               {"worst", json(found.worst)},
                               {"different_pixels", found.changed},
                               {"expected_size", {expected.width(), expected.height()}},
                               {"actual_size", {actual.width(), actual.height()}}}) +
                    "\n";
  if (illustrate == Illustrate::yes) {
    comparison.plot = preview::difference_picture(expected, actual, steps);
  }
  return comparison;
}

}  // namespace sortie
