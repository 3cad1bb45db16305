#include "render/preview/plots/dodge_plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/preview/modes/heat_grid.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/plot.hpp"

namespace sortie::preview {
namespace {

/// Paints the places, at least `min` pixels a side, and returns the middle of the largest.
std::optional<Vec2d> paint_places(Plot& plot, std::span<const Area> places, double min,
                                  Color color) {
  std::optional<Vec2d> middle;
  double largest = -1;
  for (const Area& place : places) {
    const Vec2d at = plot.view().place(place.min + place.size / 2);
    const Vec2d half{std::max(min, place.size.x * plot.view().scale) / 2,
                     std::max(min, place.size.y * plot.view().scale) / 2};
    // Out to whole pixels, so that no seam shows between neighbours.
    const Vec2d corner{std::floor(at.x - half.x), std::floor(at.y - half.y)};
    plot.canvas().box({corner.x, corner.y, std::ceil(at.x + half.x) - corner.x,
                       std::ceil(at.y + half.y) - corner.y},
                      color);
    if (half.x * half.y > largest) middle = at;
    largest = std::max(largest, half.x * half.y);
  }
  return middle;
}

}  // namespace

Image route_plot(Run& run, const Route& route, Progress& progress) {
  const RunInfo& info = run.info();
  const std::int64_t steps = std::max<std::int64_t>(std::ssize(route.path) - 1, 0);
  const TickRange range{0, route.survives ? run.last_tick() : std::min(steps, run.last_tick())};
  Plot plot(playing_area(run, progress), info.y_up, info.title,
            route.survives ? "dodgeable for " + ticks_caption(range)
                           : fmt::format("unknown: the best try lasts to tick {}", steps));
  const View& view = plot.view();
  Canvas& canvas = plot.canvas();
  const HeatGrid grid(run, view, range, progress);
  grid.paint(canvas.image(), 1);

  std::vector<Vec2d> points;
  for (const Vec2d point : route.path) points.push_back(view.place(point));
  std::vector<LegendEntry> legend;
  canvas.polyline(points, 5.5, faded(theme::kGround, 0.85));
  canvas.polyline(points, 2.2, theme::kPlayer);
  if (!points.empty()) {
    canvas.disc(points.front(), 7, theme::kGround);
    canvas.ring(points.front(), 4.5, 2, theme::kText);
    canvas.disc(points.back(), 5.5, theme::kGround);
    canvas.disc(points.back(), 3.8, theme::kPlayer);
    legend = {{route.survives ? "way through" : "best try", theme::kPlayer, Swatch::line},
              {"start", theme::kText, Swatch::ring},
              {"end", theme::kPlayer, Swatch::dot}};
  }
  if (route.safe_spot) {
    draw_cross(canvas, view.place(*route.safe_spot), 7, 5, theme::kGround);
    draw_cross(canvas, view.place(*route.safe_spot), 6, 2, theme::kExpected);
    legend.push_back({"safe spot", theme::kExpected, Swatch::cross});
  }
  if (!route.survives && !points.empty()) {
    plot.call_out(points.back(), fmt::format("gets no further than tick {}", steps), theme::kAlarm);
  } else if (route.tightest_tick && !points.empty()) {
    plot.call_out(points[std::min(*route.tightest_tick, steps)],
                  fmt::format("closest call: {:.3g}{} at tick {}", route.clearance,
                              length_unit(info), *route.tightest_tick),
                  theme::kText);
  }

  plot.add_legend(legend);
  plot.add_note("share of ticks deadly", theme::kText);
  const Rect bar = plot.add_space(34);
  draw_heat_bar(canvas, {bar.x, bar.y + 4}, bar.width - 10, grid, "safe", 1);
  return plot.finish(length_unit(info));
}

Image trap_plot(Run& run, const Trap& trap, Progress& progress) {
  const RunInfo& info = run.info();
  Plot plot(playing_area(run, progress), info.y_up, info.title,
            fmt::format("impossible: no room is left at tick {}", trap.tick));
  const View& view = plot.view();
  advance_to(run, std::min(trap.tick, run.last_tick()), progress);
  const Frame frame = run.frame({.marks = true});

  const Color earlier = mixed(theme::kGround, theme::kPlayer, 0.22);
  const Color reach = mixed(theme::kGround, theme::kAlarm, 0.3);
  paint_places(plot, trap.earlier, 1, earlier);
  for (std::size_t row = 0; row < frame.size(); ++row) {
    const Look& look = info.looks[frame.look[row]];
    if (look.role != Role::bullet) continue;
    const Vec2d at{frame.x[row], frame.y[row]};
    plot.canvas().line(view.place(at - Vec2d{frame.vx[row], frame.vy[row]}), view.place(at),
                       2 * (look.radius + info.player_radius) * view.scale, reach);
  }
  paint_frame(plot.canvas(), view, info, Inks(info), frame);
  if (const std::optional<Vec2d> last = paint_places(plot, trap.refuge, 2, theme::kPlayer)) {
    plot.call_out(*last, "the last gap closes", theme::kText);
  }

  std::vector<LegendEntry> legend{{"start", theme::kPlayer, Swatch::ring},
                                  {"deadly reach", reach, Swatch::patch}};
  if (!trap.earlier.empty()) {
    legend.push_back({fmt::format("room at tick {}", trap.earlier_tick), earlier, Swatch::patch});
  }
  if (!trap.refuge.empty()) {
    legend.push_back(
        {fmt::format("room at tick {}", trap.tick - 1), theme::kPlayer, Swatch::patch});
  }
  plot.add_legend(legend);
  plot.add_note("Room is every place that");
  plot.add_note("the player can reach unhit.");
  return plot.finish(length_unit(info));
}

}  // namespace sortie::preview
