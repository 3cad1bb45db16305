#pragma once

#include "render/preview/theme.hpp"

// Small shapes, in pixels. A heading is a unit vector.

namespace sortie::preview {

/// Four radii long and a little over one wide.
void draw_needle(Canvas& canvas, Vec2d at, Vec2d heading, double radius, Color color);

/// An arrowhead whose tip is `size` ahead of `at`.
void draw_dart(Canvas& canvas, Vec2d at, Vec2d heading, double size, Color color);

void draw_cross(Canvas& canvas, Vec2d at, double size, double width, Color color);

/// A hairline just outside `box`.
void draw_panel_border(Canvas& canvas, Rect box);

/// The hitbox at its true size, inside a sight that makes it easy to find.
void draw_player(Canvas& canvas, Vec2d at, double radius, double zoom, Color color);

}  // namespace sortie::preview
