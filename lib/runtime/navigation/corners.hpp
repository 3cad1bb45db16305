#pragma once

#include <span>
#include <vector>

#include "runtime/spatial/colliders.hpp"

// What a shortest way bends round, and the polygon that stands in for the arc round each.
namespace sortie::navigation {

/// An arc that a circle's centre can follow, round the end of a wall or round an obstacle.
struct Corner {
  Vec2d center;
  double reach = 0;  ///< The radius of the arc.
  double first_degrees = 0;
  double last_degrees = 360;
  bool is_obstacle = true;
};

/// Each obstacle in order, and then each place where walls jut out, for a circle of `radius`.
std::vector<Corner> corners_of(std::span<const Collider> colliders, double radius);

/// A vertex of a corner's polygon.
struct Bend {
  Vec2d point;
  Vec2d before, after;  ///< The outward normals of the two sides that meet there.
  double half_side = 0;

  /// Whether a line through the vertex touches the polygon without cutting in.
  [[nodiscard]] bool is_tangent(Vec2d along) const {
    return dot(along, before) * dot(along, after) <= 1e-7 * dot(along, along);
  }
  /// Whether a shortest way from or to `end` could have its first bend here.
  [[nodiscard]] bool can_be_first_from(Vec2d end, double radius) const;
};

/// Draws a polygon tightly round one corner after another. A polygon sticks out past its arc, and
/// could close a gap that only just fits. A side that faces the other edge of the gap keeps it
/// open.
class CornerWrapper {
 public:
  /// The circle has `radius`, and an overlap of less than `slack` is rounding.
  void begin(const Corner& corner, double radius, double slack);

  /// Gives the polygon a side that faces `other`, if their gap needs one. Returns whether it did.
  bool face(const Collider& other);
  void face_all(const Colliders& colliders);
  /// Gives the polygon a side with this outward normal, which lies within the corner's arc.
  void add_side(double degrees) { normals_.push_back(degrees); }

  /// The vertices, some of which may be in walls. They last until the next call.
  std::span<const Bend> wrap();

  /// A polygon lies within this many times its corner's reach.
  static constexpr double kBulge = 1.04;

 private:
  Corner corner_;
  double radius_ = 0;
  double slack_ = 0;
  std::vector<double> normals_;  ///< In degrees.
  std::vector<Bend> bends_;
};

}  // namespace sortie::navigation
