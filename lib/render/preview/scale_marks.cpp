#include "render/preview/scale_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/preview/captions.hpp"

namespace sortie::preview {

double round_step(double rough) {
  rough = rough > 1e-12 ? std::min(rough, 1e300) * (1 - 1e-9) : 1e-12;
  double power = 1;
  while (power > rough) power /= 10;
  while (power * 10 < rough) power *= 10;
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= rough) return power * factor;
  }
  return power * 10;
}

std::vector<double> round_values(double min, double size, double step) {
  std::vector<double> values;
  const double first = std::ceil(min / step - 1e-9);
  for (int i = 0; i <= size / step + 1 && (first + i) * step <= min + size + step * 1e-9; ++i) {
    values.push_back((first + i) * step);
  }
  return values;
}

std::string round_label(double value) { return fmt::format("{:.7g}", value + 0.0); }

double grid_step(const View& view) { return round_step(48 * view.zoom / view.scale); }

double draw_scale_bar(Canvas& canvas, Vec2d corner, Align side, const View& view,
                      const char* unit) {
  const double zoom = view.zoom;
  const Font font = theme::small(zoom);
  const std::string label = round_label(grid_step(view)) + unit;
  const double bar = std::round(grid_step(view) * view.scale);
  const double width = canvas::text_width(label, font) + bar + 19 * zoom;
  const Rect plate{corner.x - (side == Align::right ? width : 0), corner.y - 19 * zoom, width,
                   19 * zoom};
  draw_plate(canvas, plate, zoom);
  canvas.text({plate.x + 6 * zoom, plate.bottom() - 5 * zoom}, label, {font, theme::kMuted});
  const double line = std::floor(zoom);
  const Vec2d start{std::round(plate.right() - 7 * zoom - bar), std::round(plate.y + 9 * zoom)};
  canvas.box({start.x, start.y, bar, line}, theme::kText);
  for (const double x : {start.x, start.x + bar}) {
    canvas.box({x, start.y - 3 * line, line, 7 * line}, theme::kText);
  }
  return width;
}

}  // namespace sortie::preview
