#pragma once

#include <unordered_map>

#include "render/preview/inks.hpp"
#include "render/preview/theme.hpp"
#include "render/preview/view.hpp"

namespace sortie::preview {

// Small shapes, in pixels. A heading is a unit vector.

/// Four radii long and a little over one wide.
void draw_needle(Canvas& canvas, Vec2d at, Vec2d heading, double radius, Color color);

/// An arrowhead whose tip is `size` ahead of `at`.
void draw_dart(Canvas& canvas, Vec2d at, Vec2d heading, double size, Color color);

void draw_cross(Canvas& canvas, Vec2d at, double size, double width, Color color);

/// A hairline just outside `box`.
void draw_panel_border(Canvas& canvas, Rect box);

/// The hitbox at its true size, inside a sight that makes it easy to find.
void draw_player(Canvas& canvas, Vec2d at, double radius, double zoom, Color color);

/// Faint lines at round coordinates.
void paint_grid(Canvas& canvas, const View& view);

/// Walls and obstacles.
void paint_scenery(Canvas& canvas, const View& view, const RunInfo& info);

/// What lies under every frame: the scenery and, unless it is `bare`, the grid.
Image backdrop(const View& view, const RunInfo& info, bool bare);

/// A soft light round each bullet, to go under the frame.
void paint_glow(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                const Frame& frame);

/// Small pictures of bullets, each drawn once and then pasted. Each thread needs its own.
struct Stamps {
  std::unordered_map<std::uint64_t, Image> images;  ///< By look, colour and direction.
  std::size_t pixels = 0;                           ///< Of them all.
};

/// Every thing and mark of a frame. With `stamps`, bullets and enemies lie on whole pixels, so that
/// those of one look are all alike. That is quick to draw, and compresses well.
void paint_frame(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                 const Frame& frame, Stamps* stamps = nullptr);

/// Only the guns and the player, for a picture that covers many ticks.
void paint_landmarks(Canvas& canvas, const View& view, const RunInfo& info, const Frame& frame);

}  // namespace sortie::preview
