#include "render/preview/view.hpp"

#include <algorithm>

#include "render/preview/ticks.hpp"

namespace sortie::preview {

void Extent::add(Vec2d point, double radius) {
  if (!std::isfinite(point.x + point.y)) return;
  if (empty_) min_ = max_ = point;
  empty_ = false;
  min_ = {std::min(min_.x, point.x - radius), std::min(min_.y, point.y - radius)};
  max_ = {std::max(max_.x, point.x + radius), std::max(max_.y, point.y + radius)};
}

void Extent::add(const Extent& other) {
  if (other.empty_) return;
  add(other.min_);
  add(other.max_);
}

void Extent::add_scenery(const RunInfo& info) {
  for (const Wall& wall : info.walls) {
    add(wall.from);
    add(wall.to);
  }
  for (const Obstacle& obstacle : info.obstacles) add(obstacle.center, obstacle.radius);
}

Area Extent::padded() const {
  const Vec2d size = max_ - min_;
  const double longest = std::max(size.x, size.y);
  const double pad = longest > 1e-3 ? longest * 0.08 : 10;
  return {min_ - Vec2d{pad, pad}, size + Vec2d{pad, pad} * 2};
}

Area playing_area(const Run& run, Progress& progress) {
  const RunInfo& info = run.info();
  if (info.field) return *info.field;
  Extent extent;
  extent.add_scenery(info);
  const std::unique_ptr<Run> scout = run.clone();
  each_tick(*scout, {0, run.last_tick()}, progress, [&] {
    const Frame frame = scout->frame({});
    for (std::size_t row = 0; row < frame.size(); ++row) {
      extent.add({frame.x[row], frame.y[row]}, info.looks[frame.look[row]].radius);
    }
  });
  return extent.padded();
}

View fitted_view(Area area, bool y_up, Vec2d min, Vec2d max) {
  const double scale = std::min(max.x / area.size.x, max.y / area.size.y);
  const Vec2d pixels{std::round(std::max(min.x, area.size.x * scale)),
                     std::round(std::max(min.y, area.size.y * scale))};
  const Vec2d size = pixels / scale;
  return {{area.min - (size - area.size) / 2, size}, {0, 0, pixels.x, pixels.y}, scale, y_up};
}

View field_view(const Run& run, const PictureOptions& options, Progress& progress) {
  const RunInfo& info = run.info();
  View view = info.field
                  ? View{*info.field, {}, info.pixels_per_unit, info.y_up}
                  : fitted_view(playing_area(run, progress), info.y_up, {480, 320}, {800, 600});
  view.scale *= options.scale;
  view.box = {0, 0, std::max(1.0, std::round(view.area.size.x * view.scale)),
              std::max(1.0, std::round(view.area.size.y * view.scale))};
  canvas::check_image_size(view.box.width, view.box.height, options.file, "lower --scale");
  // A field measured in metres needs a large scale, and no larger text for that.
  const double roominess = std::min(view.box.width, view.box.height) / 320;
  view.zoom = std::max(1.0, std::min((1 + options.scale) / 2, roominess));
  return view;
}

}  // namespace sortie::preview
