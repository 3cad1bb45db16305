#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/spatial/colliders.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie {

/// What a thing is: the `kind` column of a trace. A `shot` is the player's bullet.
enum class Role : std::uint8_t { agent, player, enemy, bullet, shot };

enum class BulletShape : std::uint8_t { round, needle, ring };

/// How a set of things is drawn: an agent block, a kind of enemy, or one gun's bullets.
struct Look {
  Role role = Role::agent;
  BulletShape shape = BulletShape::round;
  double radius = 0;                 ///< World units; 0 for a point.
  std::optional<std::uint32_t> rgb;  ///< 0xRRGGBB. Without it the picture picks a colour.
  std::string label;                 ///< For a legend.
  double length = 0;                 ///< Above 0 for a laser.
};

struct Area {
  Vec2d min;
  Vec2d size;
};

struct Verse {
  std::string id;
  std::int64_t tick = 0;  ///< Where it starts.
  std::string name;       ///< For people; may be empty.
  /// In a stage's model: how many of the queue's events are listed before it.
  std::size_t events_before = 0;
};

/// What stays the same through a run.
struct RunInfo {
  std::string title;           ///< The file's name without its folder, or the gun's id.
  bool has_bullets = false;    ///< A gun, a stage or BulletML, and not a scene.
  std::optional<Area> field;   ///< The field, or a scene's bounds.
  bool wraps = false;          ///< Things jump from one edge of the field to the other.
  bool player_shoots = false;  ///< A stage gives the player a gun.
  bool shows_names = false;    ///< Pictures call verses by their names, and not their ids.
  bool y_up = false;
  double pixels_per_unit = 1;
  double tick_rate = 60;
  double player_radius = 0;
  std::vector<Look> looks;
  std::vector<Wall> walls;
  std::vector<Obstacle> obstacles;
  std::vector<Verse> verses;  ///< By tick.
  std::optional<std::int64_t> max_bullets;
  std::optional<std::int64_t> max_enemies;
  std::vector<std::string> state_names;
  std::vector<std::string> extra_columns;  ///< Beyond the usual ones, `speed` and `kind`.
};

}  // namespace sortie
