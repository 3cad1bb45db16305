#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/math/box.hpp"
#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/spatial/occupancy.hpp"

namespace sortie {

struct Wall {
  Vec2d from;
  Vec2d to;
  /// The wall stops only what comes from its left: from above, if it runs to the right.
  bool is_one_way = false;
};

struct Obstacle {
  Vec2d center;
  double radius = 0;
};

/// How many colliders this thread has looked at, for the limit on work.
inline thread_local std::int64_t collider_tests = 0;  // NOLINT(*-non-const-global-variables)

/// All within `radius` of a segment: a wall has no radius, and an obstacle no length.
struct Collider {
  Vec2d from;
  Vec2d to;
  double radius = 0;
  bool is_one_way = false;  ///< As for `Wall`.

  [[nodiscard]] bool is_wall() const { return radius == 0; }
  /// Whether this is a one-way wall that a circle is behind, or is already passing through.
  [[nodiscard]] bool lets_through(Vec2d center, double body_radius) const {
    // Godot's margin: a body may sink in by a pixel, and still be held.
    return is_one_way &&
           (cross(to - from, center - from) >= 0 ||
            length(center - nearest(center)) < body_radius - std::min(1.0, body_radius / 2));
  }
  /// The point of the segment that is nearest to `point`.
  [[nodiscard]] Vec2d nearest(Vec2d point) const;
};

/// Where a straight move first meets something.
struct Contact {
  double share = 0;  ///< The share of the move before the contact, 0 to 1.
  Vec2d normal;      ///< Towards the mover.
};

/// As the motion modes of Godot's CharacterBody2D.
enum class SlideMode : std::uint8_t {
  /// The body loses the part of its move, and of its velocity, that drives into a wall.
  grounded,
  /// The body keeps its speed along a wall, and stops within 15 degrees of head-on.
  floating,
};

/// A circle's move through one step.
struct Slide {
  Vec2d position;
  Vec2d motion;
  double radius = 0;
  SlideMode mode = SlideMode::grounded;
  std::span<Vec2d> velocities;       ///< The circle's velocities, which a contact may change.
  std::span<const Collider> bodies;  ///< Other agents in the way, as circles.
};

/// Walls and obstacles, in a tree of boxes. A grid of its leaves answers for small places at once.
class Colliders {
 public:
  Colliders(std::span<const Wall> walls, std::span<const Obstacle> obstacles);

  /// In the order given.
  [[nodiscard]] std::span<const Collider> all() const { return colliders_; }

  /// The greatest radius of an obstacle.
  [[nodiscard]] double widest() const { return widest_; }
  /// The box round them all.
  [[nodiscard]] Box2d extent() const { return tree_.empty() ? Box2d{} : tree_[0].box; }
  /// The greatest coordinate of that box, whatever its sign, which sets the size of rounding.
  [[nodiscard]] double farthest() const { return farthest_; }
  /// What stands in for no radius: far too small to see, and far larger than a float's rounding.
  [[nodiscard]] double least_radius() const { return farthest() * 1e-5; }

  /// Visits, in a fixed order, at least each collider within `margin` of the segment.
  template <class Visit>
  void near(Vec2d from, Vec2d to, double margin, Visit visit) const {
    const Box2d reach = Box2d::around(from, to).grown(margin);
    if (Leaves leaves; list_leaves(reach, leaves)) {
      collider_tests += leaves.count;
      for (std::uint32_t i = 0; i < leaves.count; ++i)
        visit(colliders_[tree_[leaves.branches[i]].collider]);
      return;
    }
    for (std::size_t at = 0; at < tree_.size();) {
      const Branch& branch = tree_[at];
      const bool meets = branch.box.overlaps(reach);
      if (meets && branch.after == at + 1) {
        ++collider_tests;
        visit(colliders_[branch.collider]);
      }
      at = meets ? at + 1 : branch.after;
    }
  }

  /// The first wall that a point reaches. One that it starts on does not count.
  [[nodiscard]] std::optional<Contact> first_wall(Vec2d from, Vec2d motion) const;

  /// The first wall or obstacle that a moving circle, or a point, meets.
  [[nodiscard]] std::optional<Contact> first_contact(Vec2d from, Vec2d motion, double radius) const;

  /// Moves a circle out of each thing that it overlaps, in turn. Returns whether there was any.
  bool push_out(Vec2d& position, double radius) const;

  /// Moves a circle, sliding along whatever it meets. Returns whether it met anything.
  bool slide(Slide& move) const;

 private:
  /// The tree lies depth first, so a branch's children follow it.
  struct Branch {
    Box2d box;
    std::uint32_t after = 0;     ///< The index past the branch's last descendant.
    std::uint32_t collider = 0;  ///< A leaf's index into `colliders_`.
  };

  /// A few of the tree's leaves, in its order.
  struct Leaves {
    std::array<std::uint32_t, 16> branches;
    std::uint32_t count = 0;
  };

  /// Lists the leaves that overlap `reach`. False if that is a job for the tree.
  bool list_leaves(const Box2d& reach, Leaves& leaves) const;
  /// The move that takes it out of most of its overlap with other bodies, and through no wall.
  [[nodiscard]] Vec2d back_out_of_bodies(const Slide& move) const;
  void grow(std::span<std::uint32_t> members);
  void lay_grid();

  std::vector<Collider> colliders_;
  std::vector<Branch> tree_;
  BucketGrid grid_;  ///< Its items are indices into `tree_`.
  Occupancy occupancy_;
  double widest_ = 0;
  double farthest_ = 1e-6;
};

}  // namespace sortie
