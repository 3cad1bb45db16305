#include "render/preview/plots/divergence_plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/preview/plot.hpp"

namespace sortie::preview {
namespace {

/// Ends in a dot, which shows the way that it runs.
void draw_trace_path(Plot& plot, std::span<const Vec2d> path, double width, Color color) {
  std::vector<Vec2d> points;
  for (const Vec2d point : path) {
    if (std::isfinite(point.x + point.y)) points.push_back(plot.view().place(point));
  }
  if (points.empty()) return;
  plot.canvas().polyline(points, width, color);
  plot.canvas().disc(points.back(), width * 0.7 + 1.5, color);
}

void draw_parting(Plot& plot, const Parting& parting) {
  const auto note = [&](std::string_view side, std::optional<Vec2d> at, Color color) {
    plot.add_note(at ? fmt::format("({:.7g}, {:.7g})", at->x + 0.0, at->y + 0.0)
                     : fmt::format("no such row in {}", side),
                  color);
  };
  plot.add_note("first difference", theme::kText);
  plot.add_note(fmt::format("tick {}, {}", parting.tick, parting.id));
  note("expected", parting.expected, theme::kExpected);
  note("actual", parting.actual, theme::kActual);
  const std::optional<Vec2d> at = parting.expected ? parting.expected : parting.actual;
  if (!at || !std::isfinite(at->x + at->y)) return;
  plot.call_out(plot.view().place(*at),
                fmt::format("{} parts at tick {}", parting.id, parting.tick), theme::kText);
}

}  // namespace

Image divergence_plot(const Divergence& divergence) {
  const std::vector<PathPair>& paths = divergence.paths;
  const std::optional<Parting>& parting = divergence.parting;
  Extent extent;
  for (const PathPair& pair : paths) {
    for (const Vec2d point : pair.expected) extent.add(point);
    for (const Vec2d point : pair.actual) extent.add(point);
  }
  if (parting && parting->expected) extent.add(*parting->expected);
  if (parting && parting->actual) extent.add(*parting->actual);

  Plot plot(extent.padded(), false, parting ? "The traces differ" : "The traces agree",
            parting ? fmt::format("from tick {}", parting->tick) : "");
  const auto changed =
      std::count_if(paths.begin(), paths.end(), [](const PathPair& pair) { return pair.differs; });
  for (const PathPair& pair : paths) {
    if (!pair.differs) draw_trace_path(plot, pair.expected, 1.2, theme::kRule);
  }
  // Expected is the wider, so both show where they run together. The first to part goes on top.
  for (const bool first : {false, true}) {
    const bool faint = !first && changed > 12;
    const double opacity = first || !parting ? 1 : faint ? 0.4 : 0.6;
    for (const PathPair& pair : paths) {
      if (!pair.differs || first != (parting && pair.id == parting->id)) continue;
      draw_trace_path(plot, pair.expected,
                      faint   ? 1.2
                      : first ? 4.5
                              : 3.5,
                      faded(theme::kExpected, opacity));
      draw_trace_path(plot, pair.actual,
                      faint   ? 1.2
                      : first ? 2
                              : 1.5,
                      faded(theme::kActual, faint ? opacity : 1));
    }
  }

  plot.add_legend({{{"expected", theme::kExpected, Swatch::line}}});
  plot.add_space(-12);
  plot.add_note(divergence.expected_name);
  plot.add_space(10);
  plot.add_legend({{{"actual", theme::kActual, Swatch::line}}});
  plot.add_space(-12);
  plot.add_note(divergence.actual_name);
  plot.add_space(10);
  if (changed < std::ssize(paths)) plot.add_legend({{{"unchanged", theme::kRule, Swatch::line}}});
  plot.add_space(6);
  if (parting) draw_parting(plot, *parting);
  return plot.finish("");
}

}  // namespace sortie::preview
