#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/math/polyline.hpp"
#include "sortie/scene/behaviour.hpp"

namespace sortie::scene {

/// The first three are in the order of the Godot component's enum.
enum class Shape : std::uint8_t { horizontal_line, triangle, column, wedge, circle, grid, custom };

struct Formation {
  Shape shape = Shape::horizontal_line;
  std::int64_t index = 0;
  bool counts_up = true;       ///< Each member of a block takes the next index.
  double spacing = 0;          ///< Pixels.
  double follow_distance = 0;  ///< Pixels.
  std::int64_t columns = 1;
  std::int64_t ring_size = 1;
  std::shared_ptr<const Polyline> slots;  ///< A custom shape's offsets.
  float share = 0;  ///< The share of the way to its slot that a follower goes in a tick, 0 to 1.
  double snap_distance = 0;
  bool uses_leader_rotation = true;
  bool faces_leader_direction = false;
  bool avoids_walls = false;

  [[nodiscard]] std::int64_t index_of(std::uint32_t member) const {
    return counts_up ? index + member : index;
  }

  /// From the leader to a member's slot: x is ahead and y to the side.
  [[nodiscard]] Vec2 offset_of(std::uint32_t member) const;

  /// Without the leader's rotation the side is -y, which mirrors the shape, as it does in Godot.
  [[nodiscard]] Vec2 slot(Vec2 leader, Vec2 heading, Vec2 offset) const {
    return leader + (uses_leader_rotation ? turned(offset, heading) : Vec2{offset.x, -offset.y});
  }
};

}  // namespace sortie::scene
