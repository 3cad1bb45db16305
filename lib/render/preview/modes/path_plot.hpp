#pragma once

#include "formats/image/image.hpp"
#include "trace/run.hpp"

namespace sortie::preview {

/// Plays from tick 0 to the end, and draws the paths on axes, with a legend and a scale.
Image path_plot(Run& run, Progress& progress);

}  // namespace sortie::preview
