#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::record {

/// A row of `--input`.
struct InputRow {
  std::int64_t tick = 0;         ///< The row holds from the step that starts at this tick.
  std::string action;            ///< One of the project's, or the like of `key:Space`.
  double strength = 1;           ///< 0 releases.
  std::optional<Vec2d> pointer;  ///< Where the mouse goes first, in the viewport's pixels.
  Span action_span;
};

/// By tick. Throws `Error` at the first bad cell. Only the engine can tell whether a name is known.
std::vector<InputRow> read_input_track(const std::string& path, Files& files);

/// The CSV file that `read_input_track` reads as `rows`.
std::string input_track_text(std::span<const InputRow> rows);

}  // namespace sortie::record
