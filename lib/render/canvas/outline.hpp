#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::canvas {

/// How a stroke ends. A `closed` one runs on from its last point to its first.
enum class Ends { round, flat, closed };

/// Polygons that are filled as one shape. Curves and strokes are turned into polygons here, with
/// our own trigonometry, because the C library's would differ from machine to machine.
class Outline {
 public:
  void clear();
  void add_polygon(std::span<const Vec2d> corners);
  void add_disc(Vec2d center, double radius);
  /// Cuts a disc out of one added before.
  void add_hole(Vec2d center, double radius);
  void add_stroke(std::span<const Vec2d> points, double width, Ends ends);

  [[nodiscard]] std::span<const Vec2d> points() const { return points_; }
  /// Where each polygon ends in `points`.
  [[nodiscard]] std::span<const std::size_t> ends() const { return ends_; }

 private:
  void close() { ends_.push_back(points_.size()); }
  void add_circle(Vec2d center, double radius, double turn);
  void add_arc(Vec2d center, Vec2d from, Vec2d to, double radius);
  void add_joint(Vec2d at, Vec2d before, Vec2d after, double radius);
  void add_side(double radius, Ends ends);

  std::vector<Vec2d> points_;
  std::vector<std::size_t> ends_;
  std::vector<Vec2d> spine_;  ///< The stroke being added, without repeated points.
};

}  // namespace sortie::canvas
