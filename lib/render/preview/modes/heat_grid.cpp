#include "render/preview/modes/heat_grid.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "render/preview/axes.hpp"

namespace sortie::preview {
namespace {

/// Ever lighter, from 0 to 1. It starts well clear of the ground, so that a safe place stands out.
Color heat_color(double heat) {
  constexpr std::array kStops{canvas::rgb(0x2f2870), canvas::rgb(0x622c94), canvas::rgb(0xa0308f),
                              canvas::rgb(0xdb4574), canvas::rgb(0xfa7a55), canvas::rgb(0xffbb5e),
                              canvas::rgb(0xfff3b8)};
  const double place = std::clamp(heat, 0.0, 1.0) * (kStops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  return mixed(kStops[stop], kStops[stop + 1], place - static_cast<double>(stop));
}

/// The first pixel, from 0 to `count`, whose middle is at or past `at`.
int first_pixel_from(double at, int count) {
  if (!(at > 0.5)) return 0;
  return count - static_cast<int>(count + 0.5 - std::min(at, count + 0.5));
}

}  // namespace

HeatGrid::HeatGrid(Run& run, const View& view, TickRange range, Progress& progress)
    : box_(view.box),
      width_(static_cast<int>(box_.width)),
      height_(static_cast<int>(box_.height)),
      stride_((static_cast<std::size_t>(width_) / 64 + 1) * 64),
      ticks_(range.steps() + 1),
      covered_(stride_ / 64 * height_),
      counts_(stride_ * height_) {
  const RunInfo& info = run.info();
  const auto place = [&](Vec2d point) { return view.place(point) - Vec2d{box_.x, box_.y}; };
  std::vector<SweptShape> swept_shapes;
  bool is_first = true;  // The step before the range is not part of it.
  each_tick(run, range, progress, [&] {
    run.swept_shapes(swept_shapes);
    for (const SweptShape& shape : swept_shapes) {
      if (shape.gone) continue;
      const double reach = shape.radius + info.player_radius;
      const auto cover_world = [&](Vec2d from, Vec2d to) {
        cover(place(from), place(to), reach * view.scale);
      };
      if (shape.is_laser()) {
        shape.each_moment({}, reach, cover_world);
      } else {
        cover_world(is_first ? shape.to : shape.from(), shape.to);
      }
    }
    is_first = false;
    const Frame frame = info.has_bullets ? Frame() : run.frame({});
    for (std::size_t row = 0; row < frame.size(); ++row) {
      const Look& look = info.looks[frame.look[row]];
      const Vec2d center = place({frame.x[row], frame.y[row]});
      if (look.role == Role::agent)
        cover(center, center, std::max(look.radius * view.scale, 6 * view.zoom));
    }
    count_covered();
  });
  total_up();
}

/// A circle swept along a step is convex, so it crosses each row in one run.
void HeatGrid::cover(Vec2d from, Vec2d to, double radius) {
  radius += 1e-9;  // Touching is a hit.
  const Vec2d step = to - from;
  const Vec2d side = normalized(Vec2d{-step.y, step.x}) * radius;
  const double per_row = step.y == 0 ? 0 : 1 / step.y;
  const int end = first_pixel_from(std::max(from.y, to.y) + radius, height_);
  for (int y = first_pixel_from(std::min(from.y, to.y) - radius, height_); y < end; ++y) {
    double left = std::numeric_limits<double>::infinity();
    double right = -left;
    for (const Vec2d center : {from, to}) {
      const double rise = y + 0.5 - center.y;
      if (std::abs(rise) > radius) continue;
      const double half = std::sqrt(radius * radius - rise * rise);
      left = std::min(left, center.x - half);
      right = std::max(right, center.x + half);
    }
    for (const Vec2d edge : {from + side, from - side}) {
      const double along = (y + 0.5 - edge.y) * per_row;
      if (along <= 0 || along >= 1) continue;
      left = std::min(left, edge.x + step.x * along);
      right = std::max(right, edge.x + step.x * along);
    }
    cover_run(y, left, right);
  }
}

void HeatGrid::cover_run(int y, double left, double right) {
  const int end = first_pixel_from(right, width_);
  for (int x = first_pixel_from(left, width_); x < end; x = (x | 63) + 1) {
    const int bits = std::min(end - x, 64 - x % 64);
    covered_[(y * stride_ + x) / 64] |= ~std::uint64_t{0} >> (64 - bits) << (x % 64);
  }
}

/// Counts only where runs start and end, which costs by the bullet and not by its area.
void HeatGrid::count_covered() {
  std::uint64_t carry = 0;
  for (std::size_t word = 0; word < covered_.size(); ++word) {
    const std::uint64_t bits = covered_[word];
    for (std::uint64_t edges = bits ^ (bits << 1 | carry); edges != 0; edges &= edges - 1) {
      const int bit = std::countr_zero(edges);
      counts_[word * 64 + bit] += static_cast<std::int32_t>(bits >> bit & 1) * 2 - 1;
    }
    carry = bits >> 63;
    covered_[word] = 0;
  }
}

void HeatGrid::total_up() {
  std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
  // The ramp ends at the first of these that all but a few touched pixels stay within.
  constexpr std::array kPercents{0.2, 0.4, 0.6, 1.0,  2.0,  3.0,  4.0,  6.0,  8.0,
                                 10., 15., 20., 30.0, 40.0, 50.0, 60.0, 80.0, 100.0};
  std::array<std::int64_t, kPercents.size()> pixels{};
  std::int64_t touched = 0;
  for (const std::int32_t count : counts_) {
    if (count == 0) continue;
    const double percent = 100.0 * count / static_cast<double>(ticks_);
    ++pixels[std::lower_bound(kPercents.begin(), kPercents.end(), percent) - kPercents.begin()];
    ++touched;
  }
  std::size_t top = 0;
  for (std::int64_t within = pixels[0]; within * 100 < touched * 99;) within += pixels[++top];
  hottest_share_ = touched == 0 ? 1 : kPercents[top] / 100;
  safe_share_ = 1 - static_cast<double>(touched) / (box_.width * box_.height);
}

void HeatGrid::paint(Image& image, double opacity) const {
  const double hottest = hottest_share_ * static_cast<double>(ticks_);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (count(x, y) == 0) continue;
      image.at(static_cast<int>(box_.x) + x, static_cast<int>(box_.y) + y) =
          mixed(theme::kGround, heat_color(count(x, y) / hottest), opacity);
    }
  }
}

void draw_heat_bar(Canvas& canvas, Vec2d corner, double width, const HeatGrid& grid,
                   std::string_view never, double zoom) {
  const Font font = theme::small(zoom);
  const double height = std::round(8 * zoom);
  const double baseline = corner.y + 22 * zoom;
  const Rect swatch{std::round(corner.x), std::round(corner.y), canvas::text_width(never, font),
                    height};
  canvas.box(swatch, theme::kGround);
  canvas.border(swatch, std::floor(zoom), theme::kRule);
  canvas.text({swatch.x, baseline}, never, {font, theme::kMuted});

  const double left = swatch.right() + std::round(8 * zoom);
  const int steps = static_cast<int>(corner.x + width - left);
  for (int i = 0; i < steps; ++i) {
    canvas.box({left + i, swatch.y, 1, height}, heat_color(1.0 * i / steps));
  }
  const double top = grid.hottest_share() * 100;
  canvas.text({left, baseline}, ">0", {font, theme::kMuted});
  canvas.text({left + steps / 2.0, baseline}, round_label(top / 2),
              {font, theme::kMuted, Align::center});
  canvas.text({left + steps + zoom, baseline}, (top < 100 ? "≥" : "") + round_label(top) + "%",
              {font, theme::kMuted, Align::right});
}

}  // namespace sortie::preview
