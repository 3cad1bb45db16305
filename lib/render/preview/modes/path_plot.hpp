#pragma once

#include "formats/image/image.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

/// Plays from tick 0, and draws the paths of `range` on axes, with a legend and a scale.
Image path_plot(Run& run, TickRange range, Progress& progress);

}  // namespace sortie::preview
