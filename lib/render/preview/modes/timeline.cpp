#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "render/preview/axes.hpp"
#include "render/preview/painter.hpp"

namespace sortie::preview {
namespace {

/// One count against time, as the most in each column of the chart, so that no spike is lost.
struct Series {
  std::string name;
  std::int64_t Census::*count;
  Color color;
  std::optional<std::int64_t> budget;
  std::vector<std::int64_t> columns;
  std::int64_t peak = 0;
  std::int64_t peak_tick = 0;
};

void draw_curve(const Chart& chart, const Series& series, double pixels_each, Color color) {
  const Rect& box = chart.box;
  std::vector<Vec2d> points;
  const auto gaps = static_cast<double>(std::max<std::size_t>(series.columns.size() - 1, 1));
  for (const std::int64_t count : series.columns) {
    points.push_back({box.x + 0.5 + (box.width - 1) * static_cast<double>(points.size()) / gaps,
                      box.bottom() - static_cast<double>(count) * pixels_each});
  }
  const std::size_t line = points.size();
  points.push_back({points.back().x, box.bottom()});
  points.push_back({points.front().x, box.bottom()});
  chart.canvas.polygon(points, faded(color, 0.22));
  chart.canvas.polyline(std::span(points).first(line), 1.6 * chart.zoom, color);
}

void draw_peak(const Chart& chart, const Series& series, double y) {
  if (series.peak == 0 || chart.bare) return;
  const double zoom = chart.zoom;
  const Vec2d at{chart.x_of(static_cast<double>(series.peak_tick)) + 0.5, y};
  chart.canvas.disc(at, 4.5 * zoom, theme::kGround);
  chart.canvas.disc(at, 3 * zoom, theme::kText);
  const std::string text =
      fmt::format("peak {} at tick {}", with_commas(series.peak), series.peak_tick);
  const double half = canvas::text_width(text, theme::small(zoom)) / 2;
  // The panel's name and the budget's keep the left of it.
  const double x = std::min(std::max(at.x, chart.box.x + 110 * zoom + half),
                            chart.box.right() - 6 * zoom - half);
  chart.label({x, y - 9 * zoom}, text, theme::kText, Align::center, theme::kGround);
}

void draw_panel(const Chart& chart, const Series& series, bool first) {
  Canvas& canvas = chart.canvas;
  const Rect& box = chart.box;
  const double zoom = chart.zoom;
  const auto max =
      static_cast<double>(std::max<std::int64_t>({series.peak, series.budget.value_or(0), 1}));
  const double pixels_each = (box.height - 26 * zoom) / max;
  const auto y_of = [&](double count) { return box.bottom() - count * pixels_each; };

  canvas.box(box, theme::kGround);
  const double step = std::max(1.0, round_step(26 * zoom / pixels_each));
  for (const double count : round_values(0, (box.height - 6 * zoom) / pixels_each, step)) {
    canvas.box({box.x, std::round(y_of(count)), box.width, chart.hairline()}, theme::kPaper);
    chart.label({box.x - 7 * zoom, y_of(count) + 4 * zoom},
                with_commas(static_cast<std::int64_t>(count)), theme::kMuted, Align::right);
  }
  draw_verses(chart, first);
  draw_panel_border(canvas, box);

  const double limit =
      series.budget ? std::round(y_of(static_cast<double>(*series.budget))) : box.y;
  const bool broken = series.budget && series.peak > *series.budget;
  canvas.clip({box.x, broken ? limit : box.y, box.width, box.bottom() - (broken ? limit : box.y)});
  draw_curve(chart, series, pixels_each, series.color);
  if (broken) {
    canvas.clip({box.x, box.y, box.width, limit - box.y});
    draw_curve(chart, series, pixels_each, theme::kAlarm);
  }
  canvas.unclip();
  if (series.budget) {
    const double y = limit + chart.hairline() / 2;
    canvas.dashed_line({box.x, y}, {box.right(), y}, chart.hairline(), 5 * zoom, theme::kAlarm);
    const bool room_below = limit < box.bottom() - 20 * zoom;
    chart.label({box.x + 8 * zoom, limit + (room_below ? 15 : -6) * zoom},
                "budget " + with_commas(*series.budget), mixed(theme::kAlarm, theme::kText, 0.3),
                Align::left, theme::kGround);
  }
  if (!chart.bare) {
    canvas.text({box.x + 8 * zoom, box.y + 17 * zoom}, series.name,
                {theme::label(zoom), series.color, Align::left, theme::kGround});
  }
  draw_peak(chart, series, y_of(static_cast<double>(series.peak)));
}

std::vector<Series> count_series(Run& run, TickRange range, double width, Progress& progress) {
  const RunInfo& info = run.info();
  std::vector<Series> all{{"live agents", &Census::things, theme::kExpected}};
  if (info.has_bullets) {
    all = {{"live bullets", &Census::bullets, theme::kExpected, info.max_bullets},
           {"live enemies", &Census::enemies, theme::kSeries[2], info.max_enemies}};
  }
  const std::int64_t gaps = std::min(range.steps(), static_cast<std::int64_t>(width));
  for (Series& series : all) series.columns.resize(gaps + 1);
  each_tick(run, range, progress, [&] {
    const Census census = run.census();
    const std::int64_t elapsed = run.tick() - range.from;
    const std::int64_t column =
        gaps == 0 ? 0 : (elapsed * gaps + range.steps() / 2) / range.steps();
    for (Series& series : all) {
      const std::int64_t count = census.*series.count;
      series.columns[column] = std::max(series.columns[column], count);
      if (count > series.peak) series.peak_tick = run.tick();
      series.peak = std::max(series.peak, count);
    }
  });
  if (all.size() > 1 && all[1].peak == 0) all.pop_back();
  return all;
}

}  // namespace

Image timeline(Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  const TickRange range = chosen_ticks(run, options);
  const double zoom = options.scale;
  const auto pixels = [zoom](double size) { return std::max(1.0, std::round(size * zoom)); };
  canvas::check_image_size(pixels(900), pixels(440), options.file, "lower --scale");
  const std::vector<Series> all = count_series(run, range, pixels(800), progress);

  Image image(static_cast<std::int64_t>(pixels(900)), static_cast<std::int64_t>(pixels(440)),
              theme::kPaper);
  Canvas canvas(image);
  const double top = info.verses.empty() ? 48 : 66;
  Chart chart{canvas,
              info,
              range,
              zoom,
              options.bare,
              {pixels(70), pixels(top), pixels(800), pixels((all.size() > 1 ? 282 : 392) - top)}};
  draw_panel(chart, all[0], true);
  if (all.size() > 1) {
    chart.box.y = pixels(296);
    chart.box.height = pixels(96);
    draw_panel(chart, all[1], false);
  }
  draw_time_axis(chart);
  if (options.bare) return image;
  const Font font = theme::heading(zoom);
  canvas.text({pixels(70), pixels(31)},
              canvas::fitted_text(title_caption(info, options), font, pixels(620)),
              {font, theme::kText});
  canvas.text({chart.box.right(), pixels(31)}, ticks_caption(range),
              {theme::body(zoom), theme::kMuted, Align::right});
  return image;
}

}  // namespace sortie::preview
