#pragma once

#include <cstdint>
#include <string>

#include "render/preview/modes/modes.hpp"

namespace sortie::preview {

/// The ticks from `from` to `to`, both included.
struct TickRange {
  std::int64_t from = 0;
  std::int64_t to = 0;

  [[nodiscard]] std::int64_t steps() const { return to - from; }
};

/// A verse's ticks, as a summary counts them: an event at tick n first shows at n + 1. Throws
/// `Error` if the run does not reach such a verse.
TickRange verse_ticks(const Run& run, const std::string& id);

/// The ticks that `options` ask for. Throws `Error` for one that the run does not have.
TickRange chosen_ticks(const Run& run, const PictureOptions& options);

void advance_to(Run& run, std::int64_t tick, Progress& progress);

/// Plays on, calling `visit` at each tick of `range`.
template <class Visit>
void each_tick(Run& run, TickRange range, Progress& progress, Visit visit) {
  for (std::int64_t tick = range.from; tick <= range.to; ++tick) {
    advance_to(run, tick, progress);
    visit();
  }
}

/// How crowded a run is.
struct Traffic {
  std::int64_t busiest_tick = 0;  ///< One with the most bullets; the last if there are none.
  std::int64_t max_things = 0;
  std::int64_t thing_ticks = 0;
};

/// Plays a copy.
Traffic measure_traffic(const Run& run, TickRange range, Progress& progress);

/// "ticks 0–600".
std::string ticks_caption(TickRange range);

/// A verse's id, or its name if `info` shows names and the fonts can spell it.
const std::string& verse_label(const RunInfo& info, const Verse& verse);

/// "verse 2", or the id alone if it is a name.
std::string verse_caption(const std::string& id);

/// The title, and the verse if `options` choose one.
std::string title_caption(const RunInfo& info, const PictureOptions& options);

/// "120 bullets", or "7 agents".
std::string census_caption(const Run& run);

}  // namespace sortie::preview
