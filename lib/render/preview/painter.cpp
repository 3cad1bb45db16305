#include "render/preview/painter.hpp"

#include <algorithm>

#include "render/preview/axes.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::preview {
namespace {

template <std::size_t N>
void draw_shape(Canvas& canvas, std::array<Vec2d, N> corners, Vec2d at, Vec2d heading, double size,
                Color color) {
  for (Vec2d& corner : corners) corner = at + turned(corner * size, heading);
  canvas.polygon(corners, color);
}

/// One row of a frame, in pixels.
struct Sprite {
  Vec2d at;
  double radius;
  Color color;
  BulletShape shape;
  double rotation;  ///< Degrees, as the picture has them.
  Vec2d velocity;   ///< Along the picture's axes.
  double length;    ///< Above 0 for a laser.
  bool is_harmless;
  std::uint32_t look;

  [[nodiscard]] Vec2d heading() const { return unit_at_degrees(rotation); }
};

template <class Paint>
void each_sprite(const View& view, const RunInfo& info, const Inks& inks, const Frame& frame,
                 Role role, Paint paint) {
  for (std::size_t row = 0; row < frame.size(); ++row) {
    const Look& look = info.looks[frame.look[row]];
    if (look.role != role) continue;
    const Vec2d at = view.place({frame.x[row], frame.y[row]});
    const double radius = std::max(0.8, look.radius * view.scale);
    if (!view.sees(at, 2.5 * radius + 12 * view.zoom + look.length * view.scale)) continue;
    paint(Sprite{at, radius, inks.of(frame, row), look.shape,
                 view.y_up ? -frame.rotation[row] : frame.rotation[row],
                 view.turn({frame.vx[row], frame.vy[row]}), look.length * view.scale,
                 std::ranges::binary_search(frame.harmless, frame.key[row]), frame.look[row]});
  }
}

void paint_bullet(Canvas& canvas, const Sprite& bullet) {
  const double radius = bullet.radius;
  const Vec2d tip = bullet.length > 0 ? bullet.at + bullet.heading() * bullet.length : bullet.at;
  if (bullet.is_harmless && bullet.length > 0) {
    canvas.line(bullet.at, tip, 1, faded(bullet.color, 0.7));
  } else if (bullet.is_harmless) {
    canvas.ring(bullet.at, radius, 1, faded(bullet.color, 0.7));
  } else if (bullet.length > 0) {
    canvas.polyline(std::array{bullet.at, tip}, 2 * radius, bullet.color);
    canvas.polyline(std::array{bullet.at, tip}, 0.8 * radius,
                    mixed(bullet.color, theme::kText, 0.8));
  } else if (bullet.shape == BulletShape::needle) {
    draw_needle(canvas, bullet.at, bullet.heading(), radius, bullet.color);
  } else if (bullet.shape == BulletShape::ring) {
    const double width = std::max(1.0, radius * 0.38);
    canvas.ring(bullet.at, radius - width / 2, width, bullet.color);
  } else if (radius < 2.5) {
    canvas.disc(bullet.at, radius, bullet.color);
  } else {
    // A pale rim keeps bullets apart where they overlap.
    canvas.disc(bullet.at, radius, mixed(bullet.color, theme::kText, 0.55));
    canvas.disc(bullet.at, radius - (0.5 + radius * 0.09), bullet.color);
  }
}

Vec2d middle_of_pixel(Vec2d at) { return {std::floor(at.x) + 0.5, std::floor(at.y) + 0.5}; }

void stamp_bullet(Canvas& canvas, Sprite bullet, Stamps& stamps) {
  constexpr double kMaxReach = 40;
  constexpr std::size_t kMaxPixels = 1 << 20;
  constexpr int kDirections = 64;
  const bool is_needle = bullet.shape == BulletShape::needle;
  const double reach = bullet.radius * (is_needle ? 2.2 : 1);
  if (bullet.is_harmless || bullet.length > 0 || reach > kMaxReach)
    return paint_bullet(canvas, bullet);

  // A needle is the same from either end, so its directions share half a turn.
  const std::uint64_t direction =
      is_needle ? std::llround(bullet.rotation * kDirections / 180) & (kDirections - 1) : 0;
  const Color color = bullet.color;
  if (stamps.pixels > kMaxPixels) stamps = {};
  Image& stamp = stamps.images[std::uint64_t{bullet.look} << 32 | direction << 24 | color.r << 16 |
                               color.g << 8 | color.b];
  const int half = static_cast<int>(reach + 0.6);
  const Vec2d corner{std::floor(bullet.at.x) - half, std::floor(bullet.at.y) - half};
  if (stamp.width() == 0) {
    stamp = Image(2 * half + 1, 2 * half + 1);
    stamps.pixels += stamp.pixels().size();
    bullet.at = {half + 0.5, half + 0.5};
    bullet.rotation = static_cast<double>(direction) * 180 / kDirections;
    Canvas own(stamp);
    paint_bullet(own, bullet);
  }
  canvas.image().paste(stamp, static_cast<int>(corner.x), static_cast<int>(corner.y));
}

void paint_enemy(Canvas& canvas, const Sprite& enemy, double zoom) {
  const double radius = std::max(enemy.radius, 3 * zoom);
  canvas.disc(enemy.at, radius, faded(mixed(theme::kGround, enemy.color, 0.24), 0.92));
  canvas.ring(enemy.at, radius - 0.75 * zoom, 1.5 * zoom, enemy.color);
  if (radius > 13 * zoom) canvas.ring(enemy.at, radius * 0.62, zoom, faded(enemy.color, 0.35));
}

/// It points the way that it moves. Its rotation would mislead: flankers and followers never turn.
void paint_agent(Canvas& canvas, const Sprite& agent, double size, double zoom) {
  if (agent.radius > size * 0.8) {
    canvas.disc(agent.at, agent.radius, faded(agent.color, 0.18));
    canvas.ring(agent.at, agent.radius, zoom, faded(agent.color, 0.8));
  }
  if (agent.velocity == Vec2d{}) return canvas.disc(agent.at, size * 0.6, agent.color);
  const Vec2d heading = normalized(agent.velocity);
  if (size > 5 * zoom) {
    draw_dart(canvas, agent.at + heading * (0.4 * zoom), heading, size + 2.4 * zoom,
              theme::kGround);
  }
  draw_dart(canvas, agent.at, heading, size, agent.color);
}

void paint_mark(Canvas& canvas, const View& view, const RunInfo& info, const Mark& mark) {
  const Vec2d at = view.place(mark.at);
  const Vec2d along = view.turn(mark.along);
  const double zoom = view.zoom;
  switch (mark.type) {
    case Mark::Type::gun:
      // Open in the middle, where a newborn bullet lies.
      canvas.line(at + along * (5 * zoom), at + along * (8.5 * zoom), 2.4 * zoom, theme::kText);
      return canvas.ring(at, 4.6 * zoom, 1.2 * zoom, theme::kText);
    case Mark::Type::player:
      return draw_player(canvas, at, info.player_radius * view.scale, zoom, theme::kPlayer);
    case Mark::Type::joint:
      return canvas.line(at, at + along * view.scale, 3 * zoom, theme::kRule);
    case Mark::Type::slot:
      return draw_cross(canvas, at, 5 * zoom, 1.5 * zoom, theme::kSlot);
    case Mark::Type::lock:
      return canvas.line(at, at + along * (40 * zoom), 2 * zoom, theme::kLock);
    case Mark::Type::intent:
      return canvas.line(at, at + along * (30 * zoom), 2 * zoom, theme::kIntent);
    case Mark::Type::tail:
      break;
  }
}

/// Each curved laser as one line, which looks like a straight one.
void paint_tails(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                 const Frame& frame) {
  std::vector<Vec2d> line;
  for (std::size_t index = 0; index < frame.marks.size(); ++index) {
    const Mark& piece = frame.marks[index];
    if (piece.type != Mark::Type::tail) continue;
    line.push_back(view.place(piece.at));
    const Mark* next = index + 1 < frame.marks.size() ? &frame.marks[index + 1] : nullptr;
    if (next != nullptr && next->type == piece.type && next->row == piece.row) continue;
    line.push_back(view.place(piece.at + piece.along));
    const Color color = inks.of(frame, piece.row);
    const double radius = std::max(0.8, info.looks[frame.look[piece.row]].radius * view.scale);
    if (std::ranges::binary_search(frame.harmless, frame.key[piece.row])) {
      canvas.polyline(line, 1, faded(color, 0.7));
    } else {
      canvas.polyline(line, 2 * radius, color);
      canvas.polyline(line, 0.8 * radius, mixed(color, theme::kText, 0.8));
    }
    line.clear();
  }
}

void paint_marks(Canvas& canvas, const View& view, const RunInfo& info, const Frame& frame,
                 std::initializer_list<Mark::Type> types) {
  for (const Mark& mark : frame.marks) {
    if (std::find(types.begin(), types.end(), mark.type) == types.end()) continue;
    paint_mark(canvas, view, info, mark);
  }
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

void paint_grid(Canvas& canvas, const View& view) {
  const Rect& box = view.box;
  const double step = grid_step(view);
  const double width = std::floor(view.zoom);
  for (const double x : round_values(view.area.min.x, view.area.size.x, step)) {
    canvas.box({std::floor(view.place({x, 0}).x), box.y, width, box.height}, theme::kGrid);
  }
  for (const double y : round_values(view.area.min.y, view.area.size.y, step)) {
    canvas.box({box.x, std::floor(view.place({0, y}).y), box.width, width}, theme::kGrid);
  }
}

void paint_scenery(Canvas& canvas, const View& view, const RunInfo& info) {
  for (const Obstacle& obstacle : info.obstacles) {
    const Vec2d at = view.place(obstacle.center);
    const double radius = obstacle.radius * view.scale;
    canvas.disc(at, radius, mixed(theme::kGround, theme::kWall, 0.25));
    canvas.ring(at, radius - 0.75 * view.zoom, 1.5 * view.zoom, theme::kWall);
  }
  for (const Wall& wall : info.walls) {
    canvas.line(view.place(wall.from), view.place(wall.to), 3 * view.zoom, theme::kWall);
  }
}

Image backdrop(const View& view, const RunInfo& info, bool bare) {
  Image image = view.blank_image();
  Canvas canvas(image);
  if (!bare) paint_grid(canvas, view);
  paint_scenery(canvas, view, info);
  return image;
}

void paint_glow(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                const Frame& frame) {
  each_sprite(view, info, inks, frame, Role::bullet, [&](const Sprite& bullet) {
    if (bullet.is_harmless) return;
    if (bullet.length > 0) {
      return canvas.polyline(std::array{bullet.at, bullet.at + bullet.heading() * bullet.length},
                             4 * bullet.radius, faded(bullet.color, 0.15));
    }
    canvas.glow(bullet.at, bullet.radius + std::min(bullet.radius * 1.2, 6 * view.zoom),
                faded(bullet.color, bullet.shape == BulletShape::round ? 0.4 : 0.2));
  });
}

void paint_frame(Canvas& canvas, const View& view, const RunInfo& info, const Inks& inks,
                 const Frame& frame, Stamps* stamps) {
  const double zoom = view.zoom;
  const auto bullet = [&](const Sprite& sprite) {
    stamps != nullptr ? stamp_bullet(canvas, sprite, *stamps) : paint_bullet(canvas, sprite);
  };
  const auto each = [&](Role role, auto paint) {
    each_sprite(view, info, inks, frame, role, paint);
  };
  const double dart = (frame.size() <= 60 ? 7.5 : frame.size() <= 2000 ? 4.5 : 2) * zoom;

  paint_tails(canvas, view, info, inks, frame);
  each(Role::shot, bullet);
  paint_marks(canvas, view, info, frame, {Mark::Type::joint});
  each(Role::enemy, [&](Sprite enemy) {
    if (stamps != nullptr) enemy.at = middle_of_pixel(enemy.at);
    paint_enemy(canvas, enemy, zoom);
  });
  paint_marks(canvas, view, info, frame, {Mark::Type::lock, Mark::Type::intent});
  each(Role::agent, [&](const Sprite& agent) { paint_agent(canvas, agent, dart, zoom); });
  each(Role::bullet, bullet);
  paint_marks(canvas, view, info, frame, {Mark::Type::slot});
  paint_landmarks(canvas, view, info, frame);
}

void paint_landmarks(Canvas& canvas, const View& view, const RunInfo& info, const Frame& frame) {
  std::optional<Vec2d> player;
  for (std::size_t row = 0; row < frame.size(); ++row) {
    if (info.looks[frame.look[row]].role == Role::player) player = {frame.x[row], frame.y[row]};
  }
  for (const Mark& mark : frame.marks) {
    // The player's own guns would clutter the hitbox.
    const bool clutter = player && length(mark.at - *player) * view.scale < 14 * view.zoom;
    if (mark.type == Mark::Type::gun && !clutter) paint_mark(canvas, view, info, mark);
  }
  paint_marks(canvas, view, info, frame, {Mark::Type::player});
  if (player) paint_mark(canvas, view, info, {Mark::Type::player, *player});
}

}  // namespace sortie::preview
