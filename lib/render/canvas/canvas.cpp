#include "render/canvas/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::canvas {
namespace {

/// The nearest pixel edge from 0 to `max`.
int pixel_edge(double at, int max) {
  return at > 0 ? static_cast<int>(std::min<double>(at + 0.5, max)) : 0;
}

}  // namespace

Canvas::Canvas(Image& image) : image_(image) { unclip(); }

void Canvas::clip(Rect box) {
  const auto corner = [&](double x, double y) {
    return Vec2d{1.0 * pixel_edge(x, image_.width()), 1.0 * pixel_edge(y, image_.height())};
  };
  const Vec2d min = corner(box.x, box.y);
  const Vec2d max = corner(box.right(), box.bottom());
  clip_ = {min, {std::max(min.x, max.x), std::max(min.y, max.y)}};
}

void Canvas::unclip() { clip({0, 0, 1.0 * image_.width(), 1.0 * image_.height()}); }

Outline& Canvas::fresh_outline() {
  outline_.clear();
  return outline_;
}

void Canvas::fill(const Outline& outline, Color color) {
  if (color.a != 0) rasteriser_.fill(outline, color, clip_, image_);
}

void Canvas::polygon(std::span<const Vec2d> corners, Color color) {
  fresh_outline().add_polygon(corners);
  fill(outline_, color);
}

void Canvas::box(Rect box, Color color) {
  polygon(std::array<Vec2d, 4>{{{box.x, box.y},
                                {box.right(), box.y},
                                {box.right(), box.bottom()},
                                {box.x, box.bottom()}}},
          color);
}

void Canvas::rounded_box(Rect box, double radius, Color color) {
  radius = std::min({radius, box.width / 2, box.height / 2});
  const Rect core{box.x + radius, box.y + radius, box.width - 2 * radius, box.height - 2 * radius};
  const std::array<Vec2d, 4> corners{{{core.x, core.y},
                                      {core.right(), core.y},
                                      {core.right(), core.bottom()},
                                      {core.x, core.bottom()}}};
  fresh_outline().add_stroke(corners, 2 * radius, Ends::closed);
  outline_.add_polygon(corners);
  fill(outline_, color);
}

void Canvas::border(Rect box, double width, Color color) {
  this->box({box.x, box.y, box.width, width}, color);
  this->box({box.x, box.bottom() - width, box.width, width}, color);
  this->box({box.x, box.y + width, width, box.height - 2 * width}, color);
  this->box({box.right() - width, box.y + width, width, box.height - 2 * width}, color);
}

void Canvas::disc(Vec2d center, double radius, Color color) {
  fresh_outline().add_disc(center, radius);
  fill(outline_, color);
}

void Canvas::ring(Vec2d center, double radius, double width, Color color) {
  fresh_outline().add_disc(center, radius + width / 2);
  if (radius > width / 2) outline_.add_hole(center, radius - width / 2);
  fill(outline_, color);
}

void Canvas::line(Vec2d from, Vec2d to, double width, Color color) {
  polyline(std::array{from, to}, width, color);
}

void Canvas::dashed_line(Vec2d from, Vec2d to, double width, double dash, Color color) {
  const double total = std::min(length(to - from), 2.0 * (image_.width() + image_.height()));
  const Vec2d heading = normalized(to - from);
  fresh_outline();
  for (int i = 0; i * dash < total; i += 2) {
    outline_.add_stroke(
        std::array{from + heading * (i * dash), from + heading * std::min((i + 1) * dash, total)},
        width, Ends::flat);
  }
  fill(outline_, color);
}

void Canvas::polyline(std::span<const Vec2d> points, double width, Color color, Ends ends) {
  fresh_outline().add_stroke(points, width, ends);
  fill(outline_, color);
}

void Canvas::glow(Vec2d center, double radius, Color color) {
  const auto edge = [](double at, double min, double max) {
    return std::max(static_cast<int>(min), pixel_edge(at, static_cast<int>(max)));
  };
  const int left = edge(center.x - radius, clip_.min.x, clip_.max.x);
  const int right = edge(center.x + radius, clip_.min.x, clip_.max.x);
  const int top = edge(center.y - radius, clip_.min.y, clip_.max.y);
  const int bottom = edge(center.y + radius, clip_.min.y, clip_.max.y);
  const double falloff = 1 / (radius * radius);
  for (int y = top; y < bottom; ++y) {
    const std::span<Color> row = image_.row(y);
    for (int x = left; x < right; ++x) {
      const Vec2d away = Vec2d{x + 0.5, y + 0.5} - center;
      const double light = 1 - dot(away, away) * falloff;
      if (!(light > 0)) continue;
      const auto alpha = static_cast<std::uint8_t>(color.a * light * light);
      row[x] = over({color.r, color.g, color.b, alpha}, row[x]);
    }
  }
}

double Canvas::text(Vec2d at, std::string_view text, const TextStyle& style) {
  const double width = text_width(text, style.font);
  if (style.align != Align::left) at.x -= style.align == Align::right ? width : width / 2;
  if (style.halo.a != 0) {
    add_text(fresh_outline(), at, text, style.font, style.font.size * 0.4);
    fill(outline_, style.halo);
  }
  add_text(fresh_outline(), at, text, style.font);
  fill(outline_, style.color);
  return width;
}

}  // namespace sortie::canvas
