#include "render/canvas/rasteriser.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sortie::canvas {
namespace {

constexpr int kShift = 8;
constexpr int kSteps = 1 << kShift;  ///< In the side of a pixel.

/// Cuts a polygon along `axis * side <= limit * side`.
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

/// Of whole numbers below 2^53. It is exact, and far quicker than a division of 64-bit integers.
int floor_of_ratio(double dividend, double divisor) {
  const double ratio = dividend / divisor;
  const int whole = static_cast<int>(ratio);
  return whole - (ratio < whole ? 1 : 0);
}

/// Cuts a line at the borders of the pixels along one axis, on which it runs from `from` to `to`
/// while it gains `rise` on the other. Calls `visit(pixel, enters, leaves, before, after)` for each
/// piece, with its ends within the pixel, and how much of `rise` has been gained at each.
template <class Visit>
inline void cut_at_borders(int from, int to, int rise, Visit visit) {
  int pixel = from >> kShift;
  int enters = from & (kSteps - 1);
  int before = 0;
  const int border = to > from ? kSteps : 0;
  for (int gone = std::abs(border - enters); pixel != to >> kShift; gone += kSteps) {
    const int after = floor_of_ratio(static_cast<double>(gone) * rise, std::abs(to - from));
    visit(pixel, enters, border, before, after);
    pixel += to > from ? 1 : -1;
    enters = kSteps - border;
    before = after;
  }
  visit(pixel, enters, to & (kSteps - 1), before, rise);
}

/// Lays one colour over pixels, as `over` does, with the channels side by side in one number.
class Brush {
 public:
  explicit Brush(Color color)
      : color_(color), channels_(spread({color.r, color.g, color.b, 255})) {}

  /// `coverage` is twice the signed area that is covered in the pixel. Each overlap adds to that,
  /// and a long path can cross one pixel more often than 32 bits can count.
  [[nodiscard]] unsigned alpha_for(std::int64_t coverage) const {
    const auto cover =
        static_cast<unsigned>(std::min<std::int64_t>(std::abs(coverage >> (kShift + 1)), 255));
    return color_.a == 255 ? cover : (color_.a * cover + 127) / 255;
  }

  [[gnu::always_inline]] void paint(Color& pixel, unsigned alpha) const {
    if (alpha == 0) return;
    std::uint64_t mixed = channels_;
    if (alpha != 255) {
      if (pixel.a != 255) return paint_on_clear(pixel, alpha);
      const std::uint64_t sum = channels_ * alpha + spread(pixel) * (255 - alpha) + kEach * 127;
      mixed = (sum + kEach + (sum >> 8 & kLowBytes)) >> 8 & kLowBytes;  // Each divided by 255.
    }
    const auto bytes = static_cast<std::uint32_t>(mixed | mixed >> 24);
    std::memcpy(static_cast<void*>(&pixel), &bytes, sizeof bytes);
  }

  void paint(std::span<Color> pixels, unsigned alpha) const {
    if (alpha == 255) return std::fill(pixels.begin(), pixels.end(), color_);
    for (Color& pixel : pixels.first(alpha == 0 ? 0 : pixels.size())) paint(pixel, alpha);
  }

 private:
  static constexpr std::uint64_t kEach = 0x0001000100010001;
  static constexpr std::uint64_t kLowBytes = kEach * 255;

  static std::uint64_t spread(const Color& color) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, &color, sizeof bytes);
    return (bytes | std::uint64_t{bytes} << 24) & kLowBytes;
  }

  [[gnu::noinline]] void paint_on_clear(Color& pixel, unsigned alpha) const {
    pixel = over({color_.r, color_.g, color_.b, static_cast<std::uint8_t>(alpha)}, pixel);
  }

  Color color_;
  std::uint64_t channels_;
};

}  // namespace

void Rasteriser::add_polygon(std::span<const Vec2d> corners, const Box2d& clip) {
  if (!std::ranges::all_of(corners, [&](Vec2d corner) { return clip.contains(corner); })) {
    cut_.assign(corners.begin(), corners.end());
    for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
      cut_polygon(cut_, spare_, axis, clip.min.*axis, -1);
      cut_polygon(cut_, spare_, axis, clip.max.*axis, 1);
    }
    if (!std::ranges::all_of(cut_, [](Vec2d p) { return std::isfinite(p.x + p.y); })) return;
    for (Vec2d& corner : cut_) corner = clip.clamp(corner);
    corners = cut_;
  }
  if (corners.empty()) return;
  const auto in_steps = [](double value) {
    return static_cast<int>(value * (2 * kSteps) + 1) >> 1;
  };
  corners_.resize(corners_.size() + corners.size());
  std::ranges::transform(corners, corners_.end() - std::ssize(corners), [&](Vec2d corner) {
    return Vector2<int>{in_steps(corner.x), in_steps(corner.y)};
  });
  ends_.push_back(corners_.size());
}

template <class Add>
void Rasteriser::walk_edges(Add add) const {
  std::size_t next = 0;
  for (const std::size_t end : ends_) {
    for (Vector2<int> from = corners_[end - 1]; next < end; from = corners_[next++]) {
      const Vector2<int> to = corners_[next];
      cut_at_borders(from.y, to.y, to.x - from.x, [&](int y, int top, int bottom, int a, int b) {
        if (top == bottom) return;
        cut_at_borders(from.x + a, from.x + b, bottom - top,
                       [&](int x, int enters, int leaves, int before, int after) {
                         add(Crossing{x, y, after - before, (after - before) * (enters + leaves)});
                       });
      });
    }
  }
}

// A small shape, such as a bullet, is summed on a grid of its own, which needs no sorting.
void Rasteriser::fill_densely(Color color, const Box<Vector2<int>>& pixels, Image& image) {
  const int width = pixels.max.x - pixels.min.x;
  const int stride = width + 2;  // An edge on the right border spills over by two.
  const std::size_t size = stride * (pixels.max.y - pixels.min.y);
  if (changes_.size() < size) changes_.resize(size);
  std::int64_t* const changes = changes_.data();
  walk_edges([=, corner = pixels.min](Crossing crossing) {
    std::int64_t* const at = changes + ((crossing.y - corner.y) * stride + crossing.x - corner.x);
    at[0] += std::int64_t{crossing.rise} * 2 * kSteps - crossing.missed;
    at[1] += crossing.missed;
  });
  const Brush brush(color);
  for (int y = pixels.min.y; y < pixels.max.y; ++y) {
    const std::int64_t* change = changes + (y - pixels.min.y) * stride;
    std::int64_t coverage = 0;
    for (Color& pixel : image.row(y).subspan(pixels.min.x, width)) {
      coverage += *change++;
      if (coverage != 0) brush.paint(pixel, brush.alpha_for(coverage));
    }
  }
  std::fill_n(changes, size, 0);
}

void Rasteriser::fill_sparsely(Color color, int top, int bottom, Image& image) {
  crossings_.clear();
  walk_edges([&](Crossing crossing) {
    if (crossing.rise != 0) crossings_.push_back(crossing);
  });
  const Brush brush(color);
  rows_.rows = bottom - top;
  rows_.fill(crossings_.size(), [&](std::uint32_t i, auto add) { add(crossings_[i].y - top); });
  for (int y = top; y < bottom; ++y) {
    auto item = rows_.items.begin() + rows_.start[y - top];
    const auto end = rows_.items.begin() + rows_.start[y - top + 1];
    std::sort(item, end, [&](auto a, auto b) { return crossings_[a].x < crossings_[b].x; });
    const std::span<Color> row = image.row(y);
    for (std::int64_t coverage = 0; item != end && crossings_[*item].x < image.width();) {
      const int x = crossings_[*item].x;
      std::int64_t missed = 0;
      for (; item != end && crossings_[*item].x == x; ++item) {
        coverage += std::int64_t{crossings_[*item].rise} * 2 * kSteps;
        missed += crossings_[*item].missed;
      }
      brush.paint(row[x], brush.alpha_for(coverage - missed));
      if (item == end) break;
      brush.paint(row.subspan(x + 1, crossings_[*item].x - x - 1), brush.alpha_for(coverage));
    }
  }
}

void Rasteriser::fill(const Outline& outline, Color color, const Box2d& clip, Image& image) {
  corners_.clear();
  ends_.clear();
  std::size_t begin = 0;
  for (const std::size_t end : outline.ends()) {
    add_polygon(outline.points().subspan(begin, end - begin), clip);
    begin = end;
  }
  if (corners_.empty()) return;

  Vector2<int> min = corners_[0], max = min;
  for (const Vector2<int> corner : corners_) {
    min = {std::min(min.x, corner.x), std::min(min.y, corner.y)};
    max = {std::max(max.x, corner.x), std::max(max.y, corner.y)};
  }
  min = {min.x >> kShift, min.y >> kShift};
  max = {(max.x + kSteps - 1) >> kShift, (max.y + kSteps - 1) >> kShift};
  if (min.y == max.y || min.x == max.x) return;
  constexpr int kMaxDensePixels = 1024;
  if ((max.x - min.x) * (max.y - min.y) > kMaxDensePixels)
    return fill_sparsely(color, min.y, max.y, image);
  fill_densely(color, {min, max}, image);
}

}  // namespace sortie::canvas
