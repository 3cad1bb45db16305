#pragma once

#include "commands/page/page.hpp"

namespace sortie::page {

/// The last tick of `range` up to which a page can hold the run; before `range.from` if there is
/// none. It plays no further than that, and a scene not at all.
std::int64_t last_fitting_tick(const Subject& subject, preview::TickRange range,
                               Progress& progress);

/// Throws `Error`, with the flags that would fit it, unless a page can hold all of `range`.
void require_fit(const Subject& subject, preview::TickRange range, Progress& progress);

/// The same for what shows only in play, such as a flood of events. `range` has taken `bytes`.
void require_few_bytes(const Subject& subject, preview::TickRange range, std::size_t bytes);

}  // namespace sortie::page
