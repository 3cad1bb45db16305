#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/trace/setting.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie::scene {

/// The rectangle from (0, 0) that agents are kept in.
struct Bounds {
  enum class Mode : std::uint8_t { wrap, clamp, bounce };
  Vec2 size;
  Mode mode = Mode::wrap;
};

/// All within `radius` of a segment: a wall has no radius, and an obstacle no length.
struct Solid {
  Vec2d from;
  Vec2d to;
  double radius = 0;

  [[nodiscard]] bool is_wall() const { return radius == 0; }
  /// The point of the segment that is nearest to `point`.
  [[nodiscard]] Vec2d nearest(Vec2d point) const;
};

/// Where a straight move first meets something.
struct Contact {
  double share = 0;  ///< Of the move, 0 to 1.
  Vec2d normal;      ///< Towards the mover.
};

/// Walls and obstacles, in a tree of boxes.
class Terrain {
 public:
  Terrain(std::span<const Wall> walls, std::span<const Obstacle> obstacles);

  /// In the order given.
  [[nodiscard]] std::span<const Solid> solids() const { return solids_; }

  /// The greatest radius of an obstacle.
  [[nodiscard]] double widest() const { return widest_; }

  /// Visits, in a fixed order, at least each solid within `margin` of the segment.
  template <class Visit>
  void near(Vec2d from, Vec2d to, double margin, Visit visit) const {
    const Box reach = Box::around(from, to, margin);
    for (std::size_t at = 0; at < tree_.size();) {
      const Branch& branch = tree_[at];
      const bool meets = branch.box.meets(reach);
      if (meets && branch.after == at + 1) visit(solids_[branch.solid]);
      at = meets ? at + 1 : branch.after;
    }
  }

  /// The first wall that a point reaches. One that it starts on does not count.
  [[nodiscard]] std::optional<Contact> first_wall(Vec2d from, Vec2d motion) const;

  /// Moves a circle, sliding along whatever it meets, and takes from `velocity` the part that
  /// drives into it. Returns whether it met anything.
  bool slide(Vec2d& position, Vec2d motion, double radius, Vec2d& velocity) const;

 private:
  struct Box {
    Vec2d min, max;

    static Box around(Vec2d a, Vec2d b, double margin) {
      return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
              {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
    }
    [[nodiscard]] bool meets(const Box& other) const {
      return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
             other.min.y <= max.y;
    }
  };

  /// The tree lies depth first, so a branch's children follow it.
  struct Branch {
    Box box;
    std::uint32_t after = 0;  ///< Past its last descendant.
    std::uint32_t solid = 0;  ///< Of a leaf.
  };

  void grow(std::span<std::uint32_t> members);
  bool push_out(Vec2d& position, double radius) const;

  std::vector<Solid> solids_;
  std::vector<Branch> tree_;
  double widest_ = 0;
};

}  // namespace sortie::scene
