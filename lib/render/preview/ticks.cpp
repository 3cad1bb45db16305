#include "render/preview/ticks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "render/canvas/font.hpp"

namespace sortie::preview {

TickRange verse_ticks(const Run& run, const std::string& id) {
  const RunInfo& info = run.info();
  std::vector<std::string> ids;
  for (const Verse& verse : info.verses) ids.push_back(verse.id);
  const std::size_t index = std::find(ids.begin(), ids.end(), id) - ids.begin();
  if (index == ids.size()) {
    fail_usage(fmt::format("{} has no verse {}", info.title, in_quotes(id)),
               ids.empty() ? "a verse event in a stage's queue starts one"
                           : suggestion(id, ids, "verses") + "; a later phase needs more --ticks");
  }
  const std::int64_t start = info.verses[index].tick;
  const std::int64_t last = run.last_tick();
  if (start >= last) {
    fail_usage(fmt::format("verse {} starts at tick {}, and the run ends at {}", in_quotes(id),
                           start, last),
               "play for longer with --ticks");
  }
  const std::int64_t end =
      index + 1 < ids.size() ? std::min(last, info.verses[index + 1].tick) : last;
  return {std::min(start + 1, end), end};
}

TickRange chosen_ticks(const Run& run, const PictureOptions& options) {
  if (options.verse) return verse_ticks(run, *options.verse);
  const std::int64_t last = run.last_tick();
  const auto check = [&](std::string_view flag, std::optional<std::int64_t> tick) {
    if (tick.value_or(0) <= last) return;
    fail_usage(fmt::format("{} {} is past the last tick of {}, which is {}", flag, *tick,
                           run.info().title, last),
               fmt::format("play for longer with --ticks {}", *tick));
  };
  check("--tick", options.tick);
  check("--from", options.from);
  check("--to", options.to);
  const TickRange range{options.from.value_or(0), options.to.value_or(last)};
  if (range.from > range.to) {
    fail_usage(fmt::format("--from {} is after --to {}", range.from, range.to));
  }
  return range;
}

void advance_to(Run& run, std::int64_t tick, Progress& progress) {
  while (run.tick() < tick) {
    run.step();
    progress.update("drawing", run.tick(), run.last_tick());
  }
}

Traffic measure_traffic(const Run& run, TickRange range, Progress& progress) {
  Traffic traffic;
  std::int64_t max_bullets = 0;
  TickRange peak{range.to, range.to};
  const std::unique_ptr<Run> scout = run.clone();
  each_tick(*scout, range, progress, [&] {
    const Census census = scout->census();
    const std::int64_t tick = scout->tick();
    if (census.bullets > max_bullets) peak = {tick, tick};
    if (census.bullets == max_bullets && tick == peak.to + 1) peak.to = tick;
    max_bullets = std::max(max_bullets, census.bullets);
    traffic.max_things = std::max(traffic.max_things, census.things);
    traffic.thing_ticks += census.things;
  });
  // As the peak begins, its newest bullets are all at the muzzle; as it ends, some are out of
  // sight.
  traffic.busiest_tick = peak.from + peak.steps() * 2 / 3;
  return traffic;
}

std::string ticks_caption(TickRange range) {
  return fmt::format("ticks {}–{}", range.from, range.to);
}

const std::string& verse_label(const RunInfo& info, const Verse& verse) {
  const bool by_name = info.shows_names && !verse.name.empty() && canvas::can_spell(verse.name);
  return by_name ? verse.name : verse.id;
}

std::string verse_caption(const std::string& id) { return parse_number(id) ? "verse " + id : id; }

std::string title_caption(const RunInfo& info, const PictureOptions& options) {
  const auto verse = std::ranges::find_if(
      info.verses, [&](const Verse& each) { return each.id == options.verse; });
  if (verse == info.verses.end()) return info.title;
  return info.title + " · " + verse_caption(verse_label(info, *verse));
}

std::string census_caption(const Run& run) {
  const Census census = run.census();
  return run.info().has_bullets ? counted(census.bullets, "bullet")
                                : counted(census.things, "agent");
}

}  // namespace sortie::preview
