#include "render/level/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/source/diagnostics.hpp"
#include "load/level/codes.hpp"
#include "render/level/pieces.hpp"

namespace sortie::level {
namespace {

/// The part of the plane that is drawn, in pixels.
class View {
 public:
  explicit View(int tile_size) : size_(tile_size) {}

  void include(CellBox box, Vec2d shift) {
    const Vec2d low = plane(box.min, shift);
    const Vec2d high = plane(box.max + Point{1, 1}, shift);
    low_ = {std::min(low_.x, low.x), std::min(low_.y, low.y)};
    high_ = {std::max(high_.x, high.x), std::max(high_.y, high.y)};
  }

  [[nodiscard]] bool empty() const { return low_.x > high_.x; }
  [[nodiscard]] Vec2d size() const { return high_ - low_; }

  /// The top left pixel of a cell that is in view.
  [[nodiscard]] Point pixel(Point cell, Vec2d shift) const {
    const Vec2d at = plane(cell, shift) - low_;
    return {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
  }

 private:
  [[nodiscard]] Vec2d plane(Point cell, Vec2d shift) const {
    return {cell.x * size_ + std::round(shift.x * size_),
            cell.y * size_ + std::round(shift.y * size_)};
  }

  static constexpr double kFar = std::numeric_limits<double>::infinity();
  double size_;
  Vec2d low_{kFar, kFar};
  Vec2d high_{-kFar, -kFar};
};

View view_of(const Picture& picture) {
  View view(picture.tile_size);
  for (const Painting& painting : picture.paintings) {
    if (picture.map) view.include(*picture.map, painting.shift);
    if (!painting.cells.empty()) view.include(painting.cells.bounds(), painting.shift);
  }
  if (picture.map) view.include(*picture.map, {});
  for (const Point cell : picture.grid) view.include({cell, cell}, picture.grid_shift);
  if (view.empty()) fail_file(code::kNothingSolid, picture.file, "the level has nothing to draw");
  canvas::check_image_size(view.size().x, view.size().y, picture.file,
                           "try a smaller --tile-size or --scale");
  return view;
}

void paint(Image& image, const View& view, const Painting& painting, int size) {
  const CellBox sheet{{0, 0},
                      {painting.atlas.width() / size - 1, painting.atlas.height() / size - 1}};
  for (const auto& [cell, tile] : painting.cells) {
    if (!sheet.contains(tile.atlas)) {
      fail_file(code::kCellRange, painting.atlas_file,
                fmt::format("the cell at {} needs tile {}, and the atlas is {} by {} tiles",
                            to_text(cell), to_text(tile.atlas), columns_of(sheet), rows_of(sheet)),
                "check --layout and --tile-size");
    }
    const std::int32_t transform = painting.layout->transform_of(tile);
    const Point corner = view.pixel(cell, painting.shift);
    for (Point at; at.y < size; ++at.y) {
      for (at.x = 0; at.x < size; ++at.x) {
        const Point from = before_transform(at, size, transform);
        canvas::Color& pixel = image.at(corner.x + at.x, corner.y + at.y);
        pixel = over(painting.atlas.at(tile.atlas.x * size + from.x, tile.atlas.y * size + from.y),
                     pixel);
      }
    }
  }
}

/// A wash inside each cell, and a line along its top and left and wherever it has no neighbour.
void overlay_grid(Image& image, const View& view, const Picture& picture) {
  constexpr canvas::Color kLine = faded(canvas::rgb(0xff2d78), 0.85);
  constexpr canvas::Color kWash = faded(canvas::rgb(0xff2d78), 0.12);
  const int size = picture.tile_size;
  const auto open = [&](Point at) {
    return !std::binary_search(picture.grid.begin(), picture.grid.end(), at);
  };
  for (const Point cell : picture.grid) {
    const Point corner = view.pixel(cell, picture.grid_shift);
    const Point last{open(cell + Point{1, 0}) ? size - 1 : size,
                     open(cell + Point{0, 1}) ? size - 1 : size};
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) {
        canvas::Color& pixel = image.at(corner.x + x, corner.y + y);
        pixel = over(x == 0 || y == 0 || x == last.x || y == last.y ? kLine : kWash, pixel);
      }
    }
  }
}

}  // namespace

Image render(const Picture& picture) {
  const View view = view_of(picture);
  Image image(static_cast<std::int64_t>(view.size().x), static_cast<std::int64_t>(view.size().y));
  for (const Painting& painting : picture.paintings)
    paint(image, view, painting, picture.tile_size);
  overlay_grid(image, view, picture);
  return image;
}

Image enlarged(const Image& image, int scale) {
  Image large(std::int64_t{image.width()} * scale, std::int64_t{image.height()} * scale);
  for (int y = 0; y < large.height(); ++y) {
    for (int x = 0; x < large.width(); ++x) large.at(x, y) = image.at(x / scale, y / scale);
  }
  return large;
}

}  // namespace sortie::level
