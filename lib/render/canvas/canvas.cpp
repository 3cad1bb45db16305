#include "render/canvas/canvas.hpp"

#include <agg_rasterizer_scanline_aa_nogamma.h>
#include <agg_scanline_p.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sortie::canvas {
namespace {

/// The nearest pixel edge from 0 to `max`.
int pixel_edge(double at, int max) {
  return at > 0 ? static_cast<int>(std::min<double>(at + 0.5, max)) : 0;
}

void blend_run(std::span<Color> pixels, Color color, unsigned cover) {
  color.a = static_cast<std::uint8_t>((color.a * cover + 127) / 255);
  for (Color& pixel : pixels) pixel = over(color, pixel);
}

/// Cuts a polygon along `axis * side <= limit * side`. The rasteriser's own clipping is compiled
/// with other floating-point flags, and overflows on far points.
void cut_polygon(std::vector<Vec2d>& corners, std::vector<Vec2d>& spare, double Vec2d::*axis,
                 double limit, double side) {
  spare.clear();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2d from = corners[i == 0 ? corners.size() - 1 : i - 1];
    const Vec2d to = corners[i];
    const bool inside = to.*axis * side <= limit * side;
    if (inside != (from.*axis * side <= limit * side)) {
      spare.push_back(from + (to - from) * ((limit - from.*axis) / (to.*axis - from.*axis)));
      spare.back().*axis = limit;
    }
    if (inside) spare.push_back(to);
  }
  corners.swap(spare);
}

}  // namespace

struct Canvas::Rasteriser {
  /// The default drops cells past 4 million; text or a path on a large picture can have more.
  static constexpr unsigned kCellBlocks = 1 << 16;

  agg::rasterizer_scanline_aa_nogamma<agg::rasterizer_sl_no_clip> cells{kCellBlocks};
  agg::scanline32_p8 scanline;
  std::vector<Vec2d> cut;
  std::vector<Vec2d> spare;

  void add(std::span<const Vec2d> corners, Vec2d min, Vec2d max) {
    const auto inside = [=](Vec2d p) {
      return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
    };
    if (!std::all_of(corners.begin(), corners.end(), inside)) {
      cut.assign(corners.begin(), corners.end());
      for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
        cut_polygon(cut, spare, axis, min.*axis, -1);
        cut_polygon(cut, spare, axis, max.*axis, 1);
      }
      if (!std::all_of(cut.begin(), cut.end(), [](Vec2d p) { return std::isfinite(p.x + p.y); })) {
        return;
      }
      corners = cut;
    }
    const auto fixed = [](double value, double low, double high) {
      return static_cast<int>(std::clamp(value, low, high) * 512 + 1) / 2;
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const int x = fixed(corners[i].x, min.x, max.x);
      const int y = fixed(corners[i].y, min.y, max.y);
      i == 0 ? cells.move_to(x, y) : cells.line_to(x, y);
    }
  }
};

Canvas::Canvas(Image& image) : image_(image), rasteriser_(std::make_unique<Rasteriser>()) {
  unclip();
}

Canvas::~Canvas() = default;

void Canvas::clip(Rect box) {
  left_ = pixel_edge(box.x, image_.width());
  top_ = pixel_edge(box.y, image_.height());
  right_ = std::max(left_, pixel_edge(box.right(), image_.width()));
  bottom_ = std::max(top_, pixel_edge(box.bottom(), image_.height()));
}

void Canvas::unclip() { clip({0, 0, 1.0 * image_.width(), 1.0 * image_.height()}); }

Outline& Canvas::fresh_outline() {
  outline_.clear();
  return outline_;
}

void Canvas::fill(const Outline& outline, Color color) {
  if (color.a == 0) return;
  auto& cells = rasteriser_->cells;
  auto& scanline = rasteriser_->scanline;
  cells.reset();
  std::size_t begin = 0;
  for (const std::size_t end : outline.ends()) {
    rasteriser_->add(outline.points().subspan(begin, end - begin), {1.0 * left_, 1.0 * top_},
                     {1.0 * right_, 1.0 * bottom_});
    begin = end;
  }
  if (!cells.rewind_scanlines()) return;
  scanline.reset(cells.min_x(), cells.max_x());
  while (cells.sweep_scanline(scanline)) {
    const std::span<Color> row = image_.row(scanline.y());
    auto run = scanline.begin();
    for (unsigned left = scanline.num_spans(); left > 0; --left, ++run) {
      // A negative length is a run of one coverage.
      if (run->len < 0) blend_run(row.subspan(run->x, -run->len), color, run->covers[0]);
      for (int i = 0; i < run->len; ++i) {
        blend_run(row.subspan(run->x + i, 1), color, run->covers[i]);
      }
    }
  }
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
  const int left = std::max(left_, pixel_edge(center.x - radius, right_));
  const int right = pixel_edge(center.x + radius, right_);
  const int bottom = pixel_edge(center.y + radius, bottom_);
  const double falloff = 1 / (radius * radius);
  for (int y = std::max(top_, pixel_edge(center.y - radius, bottom_)); y < bottom; ++y) {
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
