#pragma once

#include "render/preview/inks.hpp"
#include "render/preview/ticks.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

/// How paths are drawn.
enum class PathStyle {
  trails,  ///< They fade with age.
  plot,    ///< An agent's stays clear from a ring at its start, with arrowheads along the way.
};

/// Plays through `range`, drawing each thing's path as it goes, and then the last frame. It holds
/// only a short stretch of each path, so memory follows the population.
void paint_paths(Canvas& canvas, const View& view, Run& run, TickRange range, PathStyle style,
                 Inks& inks, Progress& progress);

}  // namespace sortie::preview
