#include "render/preview/modes/path_plot.hpp"

#include <algorithm>
#include <iterator>

#include "render/preview/modes/paths.hpp"
#include "render/preview/painter.hpp"
#include "render/preview/plot.hpp"

namespace sortie::preview {
namespace {

/// While there are colours enough, each agent of a scene gets its own.
void single_out_agents(const Run& run, Inks& inks, Progress& progress) {
  std::vector<std::uint64_t> keys;
  std::vector<std::string> ids;
  const std::unique_ptr<Run> scout = run.clone();
  for (std::int64_t tick = 0; tick <= run.last_tick(); ++tick) {
    advance_to(*scout, tick, progress);
    const Frame frame = scout->frame({});
    for (std::size_t row = 0; row < frame.size(); ++row) {
      if (inks.has_state(frame, row) ||
          std::find(keys.begin(), keys.end(), frame.key[row]) != keys.end())
        continue;
      if (keys.size() == theme::kSeries.size()) return;
      keys.push_back(frame.key[row]);
      ids.push_back(frame.id(row));
    }
  }
  for (std::size_t i = 0; i < keys.size(); ++i) inks.single_out(keys[i], ids[i]);
}

std::vector<LegendEntry> debug_legend(const Frame& frame) {
  std::vector<LegendEntry> entries;
  const auto add = [&](Mark::Type type, const LegendEntry& entry) {
    const auto is_one = [type](const Mark& mark) { return mark.type == type; };
    if (std::any_of(frame.marks.begin(), frame.marks.end(), is_one)) entries.push_back(entry);
  };
  add(Mark::Type::slot, {"slot", theme::kSlot, Swatch::cross});
  add(Mark::Type::lock, {"target lock", theme::kLock, Swatch::line});
  add(Mark::Type::intent, {"intent", theme::kIntent, Swatch::line});
  return entries;
}

}  // namespace

Image path_plot(Run& run, TickRange range, Progress& progress, const Run* rules) {
  RunInfo info = run.info();
  if (rules != nullptr) {
    std::ranges::copy(rules->info().walls, std::back_inserter(info.walls));
    std::ranges::copy(rules->info().obstacles, std::back_inserter(info.obstacles));
  }
  Inks inks(info);
  if (!info.has_bullets) single_out_agents(run, inks, progress);

  Plot plot(playing_area(run, progress), info.y_up, info.title, ticks_caption(range));
  paint_scenery(plot.canvas(), plot.view(), info);
  paint_paths(plot.canvas(), plot.view(), run, range, PathStyle::plot, inks, progress);

  std::vector<LegendEntry> key = debug_legend(run.frame({.marks = true}));
  if (!info.walls.empty()) key.push_back({"wall", theme::kWall, Swatch::line});
  if (!info.obstacles.empty()) key.push_back({"obstacle", theme::kWall, Swatch::ring});
  std::vector<LegendEntry> legend = inks.legend();
  legend.insert(legend.end(), key.begin(), key.end());
  plot.add_legend(legend);
  return plot.finish(length_unit(info));
}

}  // namespace sortie::preview
