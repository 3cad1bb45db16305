#pragma once

#include "render/preview/modes/modes.hpp"
#include "render/preview/theme.hpp"

namespace sortie::preview {

/// Where a part of the world lies in a picture.
struct View {
  Area area;
  Rect box;          ///< On whole pixels.
  double scale = 1;  ///< Pixels to a unit of the world.
  bool y_up = false;
  double zoom = 1;  ///< Scales text, lines and markers.

  /// A point with whole coordinates lands on the middle of its pixel.
  [[nodiscard]] Vec2d place(Vec2d point) const {
    const Vec2d from_corner = point - area.min;
    return {box.x + 0.5 + from_corner.x * scale,
            box.y + 0.5 + (y_up ? area.size.y - from_corner.y : from_corner.y) * scale};
  }
  [[nodiscard]] Vec2d turn(Vec2d direction) const {
    return {direction.x, y_up ? -direction.y : direction.y};
  }
  /// Whether anything within `reach` pixels of a placed point is in view.
  [[nodiscard]] bool sees(Vec2d at, double reach) const {
    return at.x > box.x - reach && at.x < box.right() + reach && at.y > box.y - reach &&
           at.y < box.bottom() + reach;
  }
  [[nodiscard]] Image blank_image() const {
    return {static_cast<std::int64_t>(box.width), static_cast<std::int64_t>(box.height),
            theme::kGround};
  }
};

/// The least rectangle round some points.
class Extent {
 public:
  void add(Vec2d point, double radius = 0);
  void add(const Extent& other);
  /// Walls and obstacles.
  void add_scenery(const RunInfo& info);
  /// With room to spare on each side, and never without size.
  [[nodiscard]] Area padded() const;

 private:
  bool empty_ = true;
  Vec2d min_;
  Vec2d max_;
};

/// The field or, for a scene with no bounds, everywhere that its agents go. Plays a copy for that.
Area playing_area(const Run& run, Progress& progress);

/// `area` as large as fits in `max` pixels, and widened about its middle to at least `min`.
View fitted_view(Area area, bool y_up, Vec2d min, Vec2d max);

/// The whole picture of a snapshot. Throws `Error` if it would pass the size limit.
View field_view(const Run& run, const PictureOptions& options, Progress& progress);

}  // namespace sortie::preview
