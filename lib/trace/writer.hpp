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
};

/// Writes `run`'s frames as CSV. Throws `Error` now for an unknown column, and at the finish
/// for an entry of `only` that matched nothing.
std::unique_ptr<FrameSink> make_trace_writer(const Run& run, const TraceOptions& options,
                                             Writer& out);

}  // namespace sortie
