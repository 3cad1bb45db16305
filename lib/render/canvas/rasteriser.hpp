#pragma once

#include <cstdint>
#include <vector>

#include "formats/image/image.hpp"
#include "render/canvas/outline.hpp"
#include "runtime/math/box.hpp"
#include "runtime/spatial/bucket_grid.hpp"

namespace sortie::canvas {

/// Fills polygons, and shades each pixel by the area of it that they cover. Corners are rounded to
/// 1/256 of a pixel and the rest is in whole numbers, so every machine gives the same pixels.
class Rasteriser {
 public:
  /// `clip` has whole coordinates within the image, and the polygons are cut along it.
  void fill(const Outline& outline, Color color, const Box2d& clip, Image& image);

 private:
  /// Where an edge crosses a pixel. It covers all the pixels to the right by `rise`, of 256.
  struct Crossing {
    int x, y;
    int rise;
    int missed;  ///< Twice the area within this pixel that lies to the edge's left.
  };

  void add_polygon(std::span<const Vec2d> corners, const Box2d& clip);
  template <class Add>
  void walk_edges(Add add) const;
  void fill_densely(Color color, const Box<Vector2<int>>& pixels, Image& image);
  void fill_sparsely(Color color, int top, int bottom, Image& image);

  std::vector<Vec2d> cut_, spare_;
  std::vector<Vector2<int>> corners_;
  std::vector<std::size_t> ends_;  ///< Where each polygon ends in `corners_`.
  /// In coverage, from each pixel to the next. Zeros between fills.
  std::vector<std::int64_t> changes_;
  std::vector<Crossing> crossings_;
  BucketGrid rows_;
};

}  // namespace sortie::canvas
