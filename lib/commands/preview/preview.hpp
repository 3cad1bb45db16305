#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "commands/job.hpp"
#include "load/play_options.hpp"
#include "render/preview/modes/modes.hpp"

namespace sortie {

/// In the order of `preview_mode_names`.
enum class PreviewMode { snapshot, trails, sheet, heatmap, timeline, gif, page };

std::vector<std::string_view> preview_mode_names();

struct PreviewJob : Job {
  std::vector<std::string> inputs;
  std::string
      output;  ///< A picture or a page, `-` for standard output, or the folder of a gallery.
  std::optional<PreviewMode> mode;  ///< Default: by the extension of `output`.
  preview::PictureOptions picture;
  PlayOptions play;
  std::vector<std::string> only;  ///< Ids or globs; empty draws everything.
  bool each_gun = false;
  bool names = false;
  bool watch = false;
  // For a level.
  std::vector<std::string> layers;
  std::string level;
  bool walls = false;
  bool seams = false;
  bool has_scale = false;  ///< Without `--scale`, a level that is too large is drawn smaller.

  Outcome run(Context& context) const override;
  JobParts parts() override { return {inputs.front(), &play, nullptr, each_gun}; }
};

}  // namespace sortie
