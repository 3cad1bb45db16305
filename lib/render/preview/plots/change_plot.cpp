#include "render/preview/plots/change_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "render/preview/plot.hpp"

namespace sortie::preview {
namespace {

constexpr std::size_t kMostLabelledShifts = 8;

/// Bullets are shown on their field. Anything else is shown close up, among its neighbours.
Area changed_area(const Change& change, const RunInfo* info) {
  if (info != nullptr && info->has_bullets && info->field) return *info->field;
  Extent extent;
  for (const Shift& shift : change.shifts) {
    for (const std::optional<Vec2d>& place : {shift.expected, shift.actual}) {
      if (place) extent.add(*place);
    }
  }
  const Area close = extent.padded();
  const double reach = 2 * length(close.size);
  for (const Vec2d landmark : change.landmarks) {
    if (length(landmark - (close.min + close.size / 2)) <= reach) extent.add(landmark);
  }
  return extent.padded();
}

/// One more bullet in a shot renumbers all the later ones, which have not moved for that.
std::set<std::pair<double, double>> places_in_both(const Change& change) {
  std::set<std::pair<double, double>> expected;
  std::set<std::pair<double, double>> both;
  for (const Shift& shift : change.shifts) {
    if (shift.is_bullet && shift.expected && shift.expected != shift.actual)
      expected.emplace(shift.expected->x, shift.expected->y);
  }
  for (const Shift& shift : change.shifts) {
    if (shift.is_bullet && shift.actual && expected.contains({shift.actual->x, shift.actual->y}))
      both.emplace(shift.actual->x, shift.actual->y);
  }
  return both;
}

}  // namespace

Image change_plot(const Change& change, const RunInfo* info) {
  Plot plot(changed_area(change, info), info != nullptr && info->y_up, change.title,
            fmt::format("what differs at tick {}", change.tick));
  Canvas& canvas = plot.canvas();
  const View& view = plot.view();
  for (const Vec2d landmark : change.landmarks) canvas.disc(view.place(landmark), 5, theme::kWall);

  const auto unmoved = places_in_both(change);
  const auto shows = [&](const std::optional<Vec2d>& place) {
    return place && !unmoved.contains({place->x, place->y});
  };
  const bool is_labelled = std::ranges::count(change.shifts, false, &Shift::is_bullet) <=
                           std::int64_t{kMostLabelledShifts};
  for (const auto& [id, expected, actual, is_bullet] : change.shifts) {
    if (!is_bullet && expected && actual)
      canvas.line(view.place(*expected), view.place(*actual), 1.5, theme::kMuted);
    if (shows(expected))
      canvas.ring(view.place(*expected), is_bullet ? 4 : 9, is_bullet ? 1.5 : 2.5,
                  theme::kExpected);
    if (shows(actual)) canvas.disc(view.place(*actual), is_bullet ? 3 : 7, theme::kActual);
  }
  for (const auto& [id, expected, actual, is_bullet] : change.shifts) {
    if (is_bullet || !is_labelled) continue;
    const Vec2d at = view.place(actual.value_or(expected.value_or(Vec2d{})));
    const bool has_room = at.x < view.box.x + view.box.width * 0.7;
    canvas.text(
        at + Vec2d{has_room ? 13.0 : -13.0, -9}, canvas::fitted_text(id, theme::body(1), 200),
        {theme::body(1), theme::kText, has_room ? Align::left : Align::right, theme::kGround});
  }
  std::vector<LegendEntry> legend{{"old", theme::kExpected, Swatch::ring},
                                  {"new", theme::kActual, Swatch::dot}};
  if (!change.landmarks.empty()) legend.push_back({"unchanged", theme::kWall, Swatch::dot});
  plot.add_legend(legend);
  return plot.finish(info != nullptr ? length_unit(*info) : "");
}

}  // namespace sortie::preview
