#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "trace/compare.hpp"

namespace sortie {

/// Where two files of events first disagree about one value, or one kind of event of one id.
struct EventMismatch {
  std::int64_t tick = 0;
  std::string id;
  std::string event;  ///< Its type, as the files spell it.
  std::string name;
  std::optional<std::string> expected;  ///< Nothing where a file lacks the value or the event.
  std::optional<std::string> actual;
  std::int64_t expected_line = 0;  ///< 0 where there is no such row.
  std::int64_t actual_line = 0;

  /// `health is 90 at tick 212, and was 80`: what follows the id in a sentence.
  [[nodiscard]] std::string in_words() const;
};

struct EventComparison {
  std::int64_t rows = 0;  ///< In the expected file.
  std::int64_t differences = 0;
  std::int64_t last_different_tick = 0;
  std::vector<EventMismatch> firsts;  ///< In order of tick, and cut to bound memory.
  std::set<std::string> names;        ///< In lower case, of those in either file; cut likewise.
};

/// Reads both to the end. Values are compared as they stand at each tick, so a change within the
/// tolerance may have a row in one file only. The order of a tick's rows counts only among events
/// of one id and name. The tolerances' columns are the names of values and events.
EventComparison compare_events(TraceReader& expected, TraceReader& actual,
                               const Tolerances& tolerances);

/// Reads to the end, and gives each name that a tolerance could have, in lower case.
std::set<std::string> event_names(TraceReader& events);

}  // namespace sortie
