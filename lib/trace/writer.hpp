#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "formats/files/stream.hpp"
#include "trace/run.hpp"

namespace sortie {

struct TraceOptions {
  std::int64_t every = 1;            ///< Keep every Nth tick, and the last.
  std::vector<std::string> only;     ///< Ids or globs; empty keeps all.
  std::vector<std::string> columns;  ///< Empty: tick, id, x, y, vx, vy, rotation.
  int precision = 4;                 ///< Decimals, 0 to 9.
  ValueFilter values;                ///< For the events.

  /// Whether some column may be a named value, and not a part of the motion.
  [[nodiscard]] bool may_show_values() const;
};

/// Writes a trace as CSV. A column that shows a named value also needs the run's events.
class TraceFile : public FrameSink {
 public:
  /// Null if no column shows a named value.
  virtual EventSink* value_sink() = 0;
};

/// Throws `Error` now for an unknown column, and at the finish for an entry of `only` that matched
/// nothing.
std::unique_ptr<TraceFile> make_trace_writer(const Run& run, const TraceOptions& options,
                                             Writer& out);

/// Writes events as CSV. A value has a row when it first comes, and when its text changes.
class EventFile : public EventSink {
 public:
  /// Throws `Error` for a glob of `values.kept` that matched nothing.
  virtual void finish() = 0;
};

/// Writes the ticks `from` to `to`. `options` must outlive the writer.
std::unique_ptr<EventFile> make_event_writer(const Run& run, const TraceOptions& options,
                                             std::int64_t from, std::int64_t to, Writer& out);

}  // namespace sortie
