#pragma once

#include <string>
#include <vector>

#include "formats/files/files.hpp"

namespace sortie::record {

/// A row of `--input`.
struct ActionChange {
  std::int64_t tick = 0;  ///< It holds from the step that starts at this tick.
  std::string action;
  double strength = 1;  ///< 0 releases.
  Span action_span;
};

/// By tick. Throws `Error` at the first bad cell.
std::vector<ActionChange> read_input_track(const std::string& path, Files& files);

}  // namespace sortie::record
