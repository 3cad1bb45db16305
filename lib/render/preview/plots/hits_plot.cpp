#include "render/preview/plots/hits_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "formats/source/text.hpp"
#include "render/preview/axes.hpp"
#include "render/preview/captions.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {
namespace {

constexpr Rect kHitsChart{70, 78, 680, 290};
constexpr Rect kHitsField{790, 60, 384, 448};
/// The culprits past these share one colour.
constexpr std::size_t kColouredCulprits = 5;

/// By rank, and last for all the rest.
using CulpritColors = std::array<Color, kColouredCulprits + 1>;

/// Each has the colour that a preview gives it.
CulpritColors culprit_colors(const RunInfo& info, const HitRecord& record) {
  const std::vector<Color> inks = Inks(info).all();
  CulpritColors colors;
  colors.fill(theme::kWall);
  for (std::size_t rank = 0; rank < std::min(record.culprits.size(), kColouredCulprits); ++rank) {
    if (const std::optional<std::uint32_t> look = record.culprits[rank].look)
      colors[rank] = inks[*look];
  }
  return colors;
}

/// Hits a minute in each stretch of time, for each colour.
struct HitBars {
  std::int64_t ticks = 1;  ///< Of one bar.
  std::vector<std::array<double, kColouredCulprits + 1>> rates;
  double highest = 1;

  HitBars(const HitRecord& record, double tick_rate) {
    constexpr std::int64_t kMostBars = 60;
    const std::int64_t second = std::max<std::int64_t>(std::llround(tick_rate), 1);
    ticks = second * (record.ticks / (second * kMostBars + 1) + 1);
    rates.resize((record.ticks + ticks - 1) / ticks);
    for (const HitRecord::Hit& hit : record.hits) {
      const std::int64_t bar = (hit.tick - 1) / ticks;
      const std::int64_t played = record.runs * std::min(ticks, record.ticks - bar * ticks);
      rates[bar][std::min(hit.culprit, kColouredCulprits)] +=
          60 * tick_rate / static_cast<double>(played);
    }
    for (const auto& bar : rates)
      highest = std::max(highest, std::accumulate(bar.begin(), bar.end(), 0.0));
  }
};

void draw_hit_bars(const Chart& chart, const HitRecord& record, const CulpritColors& colors) {
  Canvas& canvas = chart.canvas;
  const Rect& box = chart.box;
  const HitBars bars(record, chart.info.tick_rate);
  const double pixels_each = (box.height - 30) / bars.highest;
  const auto x_of = [&](std::int64_t tick) {
    return std::round(chart.x_of(static_cast<double>(std::min(tick, record.ticks))));
  };
  canvas.box(box, theme::kGround);
  for (const double rate :
       round_values(0, (box.height - 6) / pixels_each, round_step(40 / pixels_each))) {
    const double y = std::round(box.bottom() - rate * pixels_each);
    canvas.box({box.x, y, box.width, 1}, theme::kPaper);
    chart.label({box.x - 7, y + 4}, round_label(rate), theme::kMuted, Align::right);
  }
  draw_verses(chart, true);
  for (std::int64_t bar = 0; bar < std::ssize(bars.rates); ++bar) {
    const double left = x_of(bar * bars.ticks) + 1;
    double top = box.bottom();
    for (std::size_t culprit = 0; culprit <= kColouredCulprits; ++culprit) {
      const double height = bars.rates[bar][culprit] * pixels_each;
      top -= height;
      canvas.box({left, top, std::max(x_of((bar + 1) * bars.ticks) - left, 1.0), height},
                 colors[culprit]);
    }
  }
  for (const auto& [verse, rate, end] : record.verses) {
    const double left = x_of(verse.tick);
    const double right = x_of(end);
    const double y = std::round(box.bottom() - rate * pixels_each) - 0.5;
    canvas.dashed_line({left, y}, {right, y}, 1, 4, theme::kText);
    if (right - left < 36) continue;
    chart.label({left + 5, y - 5}, fmt::format("{:.1f}", rate), theme::kText, Align::left,
                theme::kGround);
  }
  draw_panel_border(canvas, box);
  canvas.text({box.x + 8, box.y + 17}, record.hits.empty() ? "no hits" : "hits a minute",
              {theme::label(1), theme::kText, Align::left, theme::kGround});
  draw_time_axis(chart);
}

void draw_hit_places(Canvas& canvas, const RunInfo& info, const HitRecord& record,
                     const CulpritColors& colors) {
  View view = fitted_view(info.field.value_or(Area{{}, {1, 1}}), info.y_up, {1, 1},
                          {kHitsField.width, kHitsField.height});
  view.box.x = kHitsField.x;
  view.box.y = kHitsField.y;
  const Rect& box = view.box;
  canvas.box(box, theme::kGround);
  draw_panel_border(canvas, box);
  for (const HitRecord::Hit& hit : record.hits)
    canvas.disc(view.place(hit.place), 3,
                faded(colors[std::min(hit.culprit, kColouredCulprits)], 0.7));
  canvas.ring(view.place(record.start), 6, 4, theme::kGround);
  canvas.ring(view.place(record.start), 6, 2, theme::kPlayer);
  canvas.text({box.x + 8, box.y + 17}, "where the player was hit",
              {theme::label(1), theme::kText, Align::left, theme::kGround});
}

std::vector<LegendEntry> culprit_legend(const HitRecord& record, const CulpritColors& colors) {
  std::vector<LegendEntry> legend;
  std::int64_t rest = std::ssize(record.hits);
  for (const auto& [name, hits, look] :
       std::span(record.culprits).first(std::min(record.culprits.size(), kColouredCulprits))) {
    legend.push_back({counted(hits, "hit") + " by " + name, colors[legend.size()], Swatch::patch});
    rest -= hits;
  }
  if (rest > 0)
    legend.push_back({counted(rest, "hit") + " by others", colors.back(), Swatch::patch});
  return legend;
}

}  // namespace

Image hits_plot(RunInfo info, const HitRecord& record) {
  info.shows_names = true;
  info.verses.clear();
  for (const HitRecord::VerseRate& each : record.verses) info.verses.push_back(each.verse);
  Image image(1200, 560, theme::kPaper);
  Canvas canvas(image);
  const Font strong = theme::heading(1);
  const double used = canvas.text({kHitsChart.x, 33}, canvas::fitted_text(info.title, strong, 600),
                                  {strong, theme::kText});
  canvas.text({kHitsChart.x + used + 14, 33}, record.detail, {theme::body(1), theme::kMuted});
  const CulpritColors colors = culprit_colors(info, record);
  draw_hit_bars({canvas, info, {0, record.ticks}, 1, false, kHitsChart}, record, colors);
  draw_hit_places(canvas, info, record, colors);
  const double below = kHitsChart.bottom() + 46;
  draw_legend_column(canvas, {kHitsChart.x, below, 480, 146}, culprit_legend(record, colors));
  std::vector<LegendEntry> marks{{"the player's start", theme::kPlayer, Swatch::ring}};
  if (!record.verses.empty()) marks.push_back({"a verse's mean", theme::kText, Swatch::line});
  draw_legend_column(canvas, {kHitsChart.right() - 160, below, 160, 124}, marks);
  return image;
}

}  // namespace sortie::preview
