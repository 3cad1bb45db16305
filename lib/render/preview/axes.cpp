#include "render/preview/axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

double Chart::x_of(double tick) const {
  return box.x + (box.width - 1) * (tick - static_cast<double>(range.from)) /
                     static_cast<double>(std::max<std::int64_t>(range.steps(), 1));
}

double Chart::hairline() const { return std::max(1.0, std::floor(zoom)); }

void Chart::label(Vec2d at, std::string_view text, Color color, Align align, Color halo) const {
  if (!bare) canvas.text(at, text, {theme::small(zoom), color, align, halo});
}

void draw_verses(const Chart& chart, bool captioned) {
  const std::vector<Verse>& verses = chart.info.verses;
  const Rect& box = chart.box;
  const auto edge = [&](std::size_t i) {
    const std::int64_t tick = i < verses.size() ? verses[i].tick : chart.range.to;
    return std::round(
        chart.x_of(static_cast<double>(std::clamp(tick, chart.range.from, chart.range.to))));
  };
  for (std::size_t i = 0; i < verses.size(); ++i) {
    const double width = edge(i + 1) - edge(i);
    if (width <= 0) continue;
    if (i % 2 == 1)
      chart.canvas.box({edge(i), box.y, width, box.height}, faded(theme::kWall, 0.07));
    const double rise = captioned && !chart.bare ? 18 * chart.zoom : 0;
    chart.canvas.box({edge(i), box.y - rise, chart.hairline(), box.height + rise}, theme::kRule);
    if (!captioned) continue;
    const Font font = theme::small(chart.zoom);
    const double room = width - 10 * chart.zoom;
    const std::string& brief = verse_label(chart.info, verses[i]);
    const std::string name =
        verse_caption(canvas::can_spell(brief) ? brief : std::to_string(i + 1));
    chart.label(
        {edge(i) + 6 * chart.zoom, box.y - 7 * chart.zoom},
        canvas::fitted_text(canvas::text_width(name, font) <= room ? name : brief, font, room),
        theme::kMuted, Align::left);
  }
}

void draw_time_axis(const Chart& chart) {
  const double zoom = chart.zoom;
  const double rate = chart.info.tick_rate;
  const double seconds = static_cast<double>(chart.range.steps()) / rate;
  const double step = round_step(std::max(seconds / 12, 6 / rate));
  const double y = chart.box.bottom();
  for (const double time :
       round_values(static_cast<double>(chart.range.from) / rate, seconds, step)) {
    const double x = std::round(chart.x_of(time * rate));
    chart.canvas.box({x, y, chart.hairline(), 5 * zoom}, theme::kRule);
    chart.label({x + 1, y + 18 * zoom}, round_label(time) + " s", theme::kText, Align::center);
    chart.label({x + 1, y + 33 * zoom}, fmt::format("{:.0f}", time * rate + 0.0), theme::kMuted,
                Align::center);
  }
  chart.label({chart.box.x - 24 * zoom, y + 33 * zoom}, "tick", theme::kMuted, Align::right);
}

}  // namespace sortie::preview
