#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/files/stream.hpp"
#include "formats/image/image.hpp"
#include "trace/run.hpp"

// Each mode takes a run at tick 0 and plays it as far as needed. A mode throws `Error` for a tick
// that the run does not have, and for a picture past the size limit.

namespace sortie::preview {

struct PictureOptions {
  double scale = 1;
  bool bare = false;  ///< No captions.

  std::optional<std::int64_t> tick;  ///< Snapshot. Default: the most bullets, or else the last.
  std::optional<std::int64_t> from;  ///< The ticks to look at. Default: the whole run.
  std::optional<std::int64_t> to;
  std::optional<std::string> verse;    ///< In place of `from` and `to`: that section of a stage.
  std::optional<std::int64_t> frames;  ///< Sheet: default 6. Animation: the most.
  std::optional<std::int64_t> every;   ///< Animation: ticks a frame. Default: 20 or 30 a second.
  std::string file;                    ///< What is drawn, for a refusal to name.
  int threads = 1;                     ///< Animation: frames drawn at once.
};

Image snapshot(Run& run, const PictureOptions& options, Progress& progress);
Image trails(Run& run, const PictureOptions& options, Progress& progress);
Image sheet(Run& run, const PictureOptions& options, Progress& progress);
Image heatmap(Run& run, const PictureOptions& options, Progress& progress);
Image timeline(Run& run, const PictureOptions& options, Progress& progress);

/// Writes a looping GIF that plays at true speed.
void animation(Run& run, const PictureOptions& options, Progress& progress, Writer& out);

}  // namespace sortie::preview
