#pragma once

#include "render/preview/inks.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

/// Faint lines at round coordinates.
void paint_grid(Canvas& canvas, const View& view);

/// Walls and obstacles.
void paint_scenery(Canvas& canvas, const View& view, const RunInfo& info);

/// What lies under every frame: the scenery and, unless it is `bare`, the grid.
Image backdrop(const View& view, const RunInfo& info, bool bare);

/// A soft light round each bullet, to go under the frame.
void paint_glow(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                const Frame& frame);

/// Every thing and mark of a frame.
void paint_frame(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                 const Frame& frame);

/// Only the guns and the player, for a picture that covers many ticks.
void paint_landmarks(Canvas& canvas, const View& view, const RunInfo& info, const Frame& frame);

}  // namespace sortie::preview
