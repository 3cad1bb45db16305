#pragma once

#include "formats/image/image.hpp"
#include "render/preview/ticks.hpp"

namespace sortie::preview {

/// Plays from tick 0, and draws the paths of `range` on axes, with a legend and a scale. The
/// walls and obstacles of `rules`, a scene that judged the run, are drawn as far as the axes reach.
Image path_plot(Run& run, TickRange range, Progress& progress, const Run* rules = nullptr);

}  // namespace sortie::preview
