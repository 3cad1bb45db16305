#include "render/preview/modes/paths.hpp"

#include <algorithm>

#include "render/preview/painter.hpp"

namespace sortie::preview {
namespace {

constexpr std::int64_t kCrowd = 60;  ///< More agents than this are drawn as bullets are.

/// The part of one thing's path that is not drawn yet, in pixels.
struct Stretch {
  std::vector<Vec2d> points;
  Color color;
  Role role = Role::agent;
  double since_dart = 0;  ///< Pixels travelled.

  /// A straight run keeps only its ends.
  void extend(Vec2d to) {
    const Vec2d step = to - points.back();
    since_dart += length(step);
    if (points.size() > 1) {
      const Vec2d before = points.back() - points[points.size() - 2];
      if (dot(before, step) >= 0 && std::abs(cross(before, step)) <= 1e-4 * dot(step, step)) {
        points.pop_back();
      }
    }
    points.push_back(to);
  }
};

class PathPainter {
 public:
  PathPainter(Canvas& canvas, const View& view, const RunInfo& info, TickRange range,
              PathStyle style, const Traffic& traffic)
      : canvas_(canvas),
        view_(view),
        info_(info),
        range_(range),
        style_(style),
        crowded_(traffic.max_things > kCrowd),
        tick_(range.from),
        drawn_to_(range.from) {
    // The more often paths cover the picture, the fainter each must be for their sum to show shape.
    const double pixels = view.box.width * view.box.height / (view.zoom * view.zoom);
    haze_ = std::clamp(0.13 * pixels / static_cast<double>(traffic.thing_ticks + 1), 0.09, 0.4);
  }

  void take(const Frame& frame, const Inks& inks) {
    tick_ = frame.tick;
    follow(frame);
    for (std::size_t row = 0; row < frame.size(); ++row) {
      const Vec2d at = view_.place({frame.x[row], frame.y[row]});
      if (row == stretches_.size()) begin(at, inks.of(frame, row), frame.look[row]);
      Stretch& stretch = stretches_[row];
      if (inks.has_state(frame, row) && inks.of(frame, row) != stretch.color) {
        draw(stretch);
        stretch.color = inks.of(frame, row);
      }
      if (wrapped(at - stretch.points.back())) {
        draw(stretch);
        stretch.points = {at};
      }
      const Vec2d step = at - stretch.points.back();
      stretch.extend(at);
      if (annotated(stretch) && stretch.since_dart > 90 && step != Vec2d{} &&
          tick_ < range_.to - range_.steps() / 40) {
        stretch.since_dart = 0;
        draw(stretch);
        draw_dart(canvas_, at, normalized(step), 5, stretch.color);
      }
    }
    // Stretches get shorter towards the end, where the fade is steepest.
    const std::int64_t due = std::min((range_.to - tick_) / 6, range_.steps() / 32 + 1);
    if (tick_ - drawn_to_ < std::min<std::int64_t>(due, 48)) return;
    for (Stretch& stretch : stretches_) draw(stretch);
    drawn_to_ = tick_;
  }

 private:
  [[nodiscard]] bool hazy(const Stretch& stretch) const {
    return stretch.role == Role::bullet || stretch.role == Role::shot ||
           (stretch.role == Role::agent && crowded_);
  }
  [[nodiscard]] bool annotated(const Stretch& stretch) const {
    return style_ == PathStyle::plot && stretch.role == Role::agent && !crowded_;
  }
  [[nodiscard]] bool wrapped(Vec2d step) const {
    if (!info_.wraps || !info_.field) return false;
    const Vec2d half = info_.field->size * (view_.scale / 2);
    return std::abs(step.x) > half.x || std::abs(step.y) > half.y;
  }

  /// Keeps the stretches of survivors, in their new rows, and draws those of the rest.
  void follow(const Frame& frame) {
    const std::span<const std::size_t> earlier = matcher_.match(frame);
    std::size_t kept = 0;
    for (std::size_t row = 0; row < stretches_.size(); ++row) {
      if (kept < earlier.size() && earlier[kept] == row) {
        std::swap(stretches_[kept++], stretches_[row]);
      } else {
        draw(stretches_[row]);
      }
    }
    stretches_.resize(kept);
  }

  void begin(Vec2d at, Color color, std::uint32_t look) {
    stretches_.push_back({{at}, color, info_.looks[look].role});
    if (annotated(stretches_.back())) canvas_.ring(at, 3.5, 1.5, color);
  }

  void draw(Stretch& stretch) {
    const auto age = static_cast<double>(range_.to - tick_);
    const double youth = 1 - age / static_cast<double>(range_.steps() + 1);
    if (hazy(stretch)) {
      const double nearness = 1 / (1 + age / 16);
      const double haze = haze_ * (0.35 + 0.65 * youth);
      const double opacity = haze + (0.8 - haze) * nearness * nearness * nearness;
      canvas_.polyline(stretch.points, (1 + 0.8 * nearness) * view_.zoom,
                       faded(stretch.color, opacity * (stretch.role == Role::shot ? 0.15 : 1)),
                       canvas::Ends::flat);
    } else {
      // Opaque, so that no seam shows between stretches.
      const double min = annotated(stretch) ? 0.6 : 0.2;
      canvas_.polyline(stretch.points, (stretch.role == Role::enemy ? 1.2 : 1.8) * view_.zoom,
                       mixed(theme::kGround, stretch.color, min + (1 - min) * youth * youth));
    }
    stretch.points.erase(stretch.points.begin(), stretch.points.end() - 1);
  }

  Canvas& canvas_;
  const View& view_;
  const RunInfo& info_;
  TickRange range_;
  PathStyle style_;
  bool crowded_;
  double haze_ = 0;  ///< The opacity of an old path in a crowd.
  std::int64_t tick_;
  std::int64_t drawn_to_;
  RowMatcher matcher_;
  std::vector<Stretch> stretches_;  ///< One for each row of the last frame.
};

}  // namespace

void paint_paths(Canvas& canvas, const View& view, Run& run, TickRange range, PathStyle style,
                 Inks& inks, Progress& progress) {
  const RunInfo& info = run.info();
  PathPainter painter(canvas, view, info, range, style, measure_traffic(run, range, progress));
  each_tick(run, range, progress, [&] {
    const Frame frame = run.frame({});
    inks.see(frame);
    painter.take(frame, inks);
  });
  paint_frame(canvas, view, info, inks, run.frame({.marks = true}));
}

}  // namespace sortie::preview
