#include "render/preview/markers.hpp"

#include <algorithm>

namespace sortie::preview {
namespace {

template <std::size_t N>
void draw_shape(Canvas& canvas, std::array<Vec2d, N> corners, Vec2d at, Vec2d heading, double size,
                Color color) {
  for (Vec2d& corner : corners) corner = at + turned(corner * size, heading);
  canvas.polygon(corners, color);
}

}  // namespace

void draw_needle(Canvas& canvas, Vec2d at, Vec2d heading, double radius, Color color) {
  constexpr std::array<Vec2d, 12> kNeedle{{{2.2, 0},
                                           {1.5, 0.36},
                                           {0.7, 0.6},
                                           {0, 0.66},
                                           {-0.7, 0.6},
                                           {-1.5, 0.36},
                                           {-2.2, 0},
                                           {-1.5, -0.36},
                                           {-0.7, -0.6},
                                           {0, -0.66},
                                           {0.7, -0.6},
                                           {1.5, -0.36}}};
  draw_shape(canvas, kNeedle, at, heading, radius, color);
}

void draw_dart(Canvas& canvas, Vec2d at, Vec2d heading, double size, Color color) {
  constexpr std::array<Vec2d, 4> kDart{{{1, 0}, {-0.8, 0.72}, {-0.42, 0}, {-0.8, -0.72}}};
  draw_shape(canvas, kDart, at, heading, size, color);
}

void draw_cross(Canvas& canvas, Vec2d at, double size, double width, Color color) {
  canvas.line(at - Vec2d{size, 0}, at + Vec2d{size, 0}, width, color);
  canvas.line(at - Vec2d{0, size}, at + Vec2d{0, size}, width, color);
}

void draw_panel_border(Canvas& canvas, Rect box) {
  canvas.border({box.x - 1, box.y - 1, box.width + 2, box.height + 2}, 1, theme::kRule);
}

void draw_player(Canvas& canvas, Vec2d at, double radius, double zoom, Color color) {
  radius = std::max(radius, 1.0);
  const double sight = radius + 5 * zoom;
  canvas.ring(at, sight, 1.25 * zoom, color);
  for (const Vec2d way : {Vec2d{1, 0}, Vec2d{0, 1}, Vec2d{-1, 0}, Vec2d{0, -1}}) {
    canvas.line(at + way * sight, at + way * (sight + 3 * zoom), 1.25 * zoom, color);
  }
  canvas.disc(at, radius + zoom, theme::kGround);
  canvas.disc(at, radius, theme::kText);
}

}  // namespace sortie::preview
