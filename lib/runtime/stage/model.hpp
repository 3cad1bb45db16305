#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/math/box.hpp"
#include "runtime/stage/gun.hpp"
#include "runtime/support/limits.hpp"
#include "runtime/trace/run_info.hpp"
#include "runtime/trace/track.hpp"
#include "sortie/core/vec2.hpp"

// Lengths are in the field's units and times in ticks, whatever units the file used.

namespace sortie::scene {
struct Model;
}

namespace sortie::stage {

/// The player's place in `Model::entries`.
inline constexpr std::uint32_t kPlayerEntry = 0;
/// The place of the gunner that holds a gun played alone.
inline constexpr std::uint32_t kAloneEntry = 1;

struct Field {
  Vec2d min;
  Vec2d size;
  double margin = 0;  ///< A bullet goes when it is farther outside than this.
  double pixels_per_unit = 1;
  bool y_up = false;

  [[nodiscard]] Vec2d max() const { return min + size; }
  [[nodiscard]] Box2d area() const { return {min, max()}; }
  /// Where bullets stay.
  [[nodiscard]] Box2d kept() const { return area().grown(margin); }
};

struct Player {
  Vec2d start;
  double radius = 0;
  double speed = 0;
  double focus_speed = 0;
  bool holds_fire = false;
  std::optional<Track> track;  ///< If there is none, the player rests.
  double graze_radius = 0;
};

/// One tick's move of a player who holds a direction, each part of which is -1, 0 or 1.
inline Vec2d player_move(Vec2d direction, double speed) {
  return direction * (direction.x != 0 && direction.y != 0 ? speed * std::sqrt(0.5) : speed);
}

/// How a game draws a kind of bullet.
struct Sprite {
  Box2d region;  ///< Of the first frame, in the atlas's pixels. The others follow to its right.
  Vec2d size;    ///< As it is drawn: along its heading, and across.
  std::int32_t frames = 1;
  std::int32_t frame_ticks = 1;
  bool turns = true;
};

struct BulletType {
  std::int64_t id = 0;
  double radius = 0;
  BulletShape shape = BulletShape::round;
  std::optional<std::uint32_t> rgb;
  std::optional<Sprite> sprite;
};

struct EnemyType {
  std::int64_t id = 0;
  std::string name;  ///< For people; may be empty.
  double radius = 0;
  double max_speed = std::numeric_limits<double>::infinity();
  double durability = 0;
  double contact_damage = 0;  ///< If above 0, the enemy's body hits the player.
  std::int64_t score = 0;
  bool spawns = true;  ///< The game passes over an enemy whose `componentIds` is empty.
  std::optional<std::uint32_t> rgb;
};

/// Indices into `Model::event_formulas`, for the parts of a point that are worked out in play.
struct PointFormulas {
  std::uint32_t x = kNone, y = kNone;
};

/// An event's `variables`: a run of `Model::event_formulas`.
struct Assignments {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// One term of an enemy's velocity.
struct MotionPart {
  enum class Type : std::uint8_t { linear, circular, spring, attracted, to, curve, formula };
  Type type = Type::linear;
  Vec2d velocity;      ///< At the start.
  Vec2d friction;      ///< The share of each axis of the velocity that is kept each tick.
  Vec2d acceleration;  ///< linear
  double radius = 0, angular_speed = 0, phase = 0;  ///< circular
  double stiffness = 0, damping = 0;                ///< spring
  double pull = 0;                                  ///< attracted
  std::optional<Vec2d> point;    ///< The anchor or the target, unless it is `target`.
  std::uint32_t target = kNone;  ///< Index into `Model::entries`.
  PointFormulas velocity_formulas, point_formulas;
  std::int64_t ticks = 1;                     ///< to, curve
  Ease ease = Ease::linear;                   ///< to, curve
  std::uint32_t first_point = 0, points = 0;  ///< curve: a run of `Model::curve_points`.
};

/// A run of `Model::motion_parts`.
struct Motion {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// Something that holds guns: the player, or the enemy of one spawn event.
struct Entry {
  std::string id;
  std::uint32_t enemy = kNone;   ///< Index into `Model::enemies`.
  std::uint32_t parent = kNone;  ///< Index into `Model::entries`, for a joint.
  Vec2d position;  ///< For a joint, its offset from the parent. The player has `Player::start`.
  double angle = 0;
  std::uint32_t spawn_event = kNone;  ///< Index into `Model::events`, if it ever spawns.
  Motion motion;
  bool triggered = true;
  bool no_interval = false;
  bool rotates_offset = false;  ///< A joint's offset turns with its parent; its guns' default.
  bool steered = false;         ///< A scene's components move it.
  std::uint32_t first_phase = kNone;  ///< Index into `Model::phases`.
  bool depends_on_player = false;     ///< The entry's path may change with the player's.
  Place where;
  PointFormulas position_formulas;
  std::uint32_t angle_formula = kNone;
  Assignments assignments;

  /// Whether a host can spawn another like it.
  [[nodiscard]] bool can_be_copied() const { return spawn_event != kNone && parent == kNone; }
};

/// A gun on its owner.
struct Mount {
  std::uint32_t entry = 0;
  std::uint32_t gun = 0;    ///< Index into `Model::guns`.
  std::uint32_t order = 1;  ///< The place among the owner's guns, from 1.
  Vec2d offset;
  bool rotates_offset = false;
  std::uint64_t id_hash = 0;  ///< The hash of `ENTRY/GUN`.
};

struct QueueEvent {
  enum class Type : std::uint8_t { spawn, arm, trigger, disarm, motion, despawn, phase, wait };
  std::int64_t tick = 0;
  Type type = Type::spawn;
  std::uint32_t entry = 0;
  std::uint32_t mount = kNone;          ///< arm, disarm
  Motion motion;                        ///< motion
  std::optional<bool> triggered;        ///< trigger
  std::optional<bool> no_interval;      ///< trigger
  std::optional<double> angle;          ///< trigger
  std::uint32_t phase = kNone;          ///< phase
  std::uint32_t angle_formula = kNone;  ///< trigger
  std::int64_t max_ticks = 0;           ///< wait
  std::uint32_t components = kNone;     ///< motion: index into `Squadrons::agent_of_event`.
  Assignments assignments;              ///< arm, trigger, motion
  Place where;
};

/// The least durability of an enemy that no phase protects.
inline constexpr double kNoMinDurability = -std::numeric_limits<double>::infinity();

/// A stretch of one enemy's life.
struct Phase {
  std::string id;
  std::uint32_t entry = 0;
  std::int64_t ticks = 0;  ///< The longest that the phase lasts.
  std::optional<double> until_durability;
  bool clears_bullets = false;
  std::uint32_t next = kNone;      ///< Index into `Model::phases`.
  std::vector<QueueEvent> events;  ///< In order, with ticks from its start.
  std::int64_t loop_ticks = 0;     ///< Above 0 if the events start again after this long.
};

struct Budget {
  double max = 0;
  Place where;
  double unit = 1;  ///< What 1 in the file stands for.
};

struct Budgets {
  std::optional<Budget> bullets;
  std::optional<Budget> enemies;
  std::optional<Budget> bullets_a_tick;
  std::optional<Budget> bullet_speed;
};

/// The enemies that a scene's components move, and those that the components name.
struct Squadrons {
  std::shared_ptr<const scene::Model> agents;
  std::vector<std::uint32_t> agent_of_entry;  ///< `kNone` for an entry that is no agent.
  /// For each motion event with components, the agent that one is spawned like.
  std::vector<std::uint32_t> agent_of_event;
};

/// A stage, or a gun or a pattern set up as one. It is constant while worlds play it.
struct Model {
  std::string title;
  Place where;
  /// One gun on a fixed gunner. Only its bullets are listed, by number.
  bool alone = false;
  bool has_bodies = false;  ///< Some enemy has contact damage.
  std::int64_t ticks = 0;
  std::int64_t own_ticks = 0;  ///< As the file has it, whatever a run asks for.
  std::uint64_t seed = 0;
  double tick_rate = 0;
  double ticks_a_unit = 1;  ///< In the file's unit of time, which events' formulas use.
  std::int64_t max_work = limits::kDefaultMaxWork;
  Field field;
  Player player;

  std::vector<BulletType> bullets;
  std::vector<Gun> guns;
  std::vector<EnemyType> enemies;

  std::vector<Entry> entries;  ///< In order of spawning, so a parent is before its joints.
  std::vector<Mount> mounts;   ///< In order of arming.
  std::vector<MotionPart> motion_parts;
  std::vector<Vec2d> curve_points;
  std::vector<Formula> event_formulas;
  std::vector<std::string> variables;  ///< Their names.
  std::vector<QueueEvent> events;      ///< In the order that they run.
  std::vector<Verse> verses;           ///< By tick.
  std::vector<Phase> phases;
  std::vector<std::string> difficulties;  ///< Every name in the file. A model is loaded for one.
  Budgets budgets;
  std::optional<Squadrons> squadrons;  ///< Set if some event has components.

  [[nodiscard]] const Gun& gun_of(std::uint32_t mount) const { return guns[mounts[mount].gun]; }
  [[nodiscard]] double bullet_radius(std::uint32_t gun) const {
    return bullets[guns[gun].bullet].radius;
  }
  [[nodiscard]] const EnemyType& enemy_of(std::uint32_t entry) const {
    return enemies[entries[entry].enemy];
  }
  [[nodiscard]] bool has_waits() const {
    return std::ranges::count(events, QueueEvent::Type::wait, &QueueEvent::type) > 0;
  }
  [[nodiscard]] bool player_is_armed() const {
    return std::ranges::count(mounts, kPlayerEntry, &Mount::entry) > 0;
  }
};

/// A gun, and then all the child and trail guns that it leads to, each once.
std::vector<std::uint32_t> family_of(std::span<const Gun> guns, std::uint32_t gun);

/// Appends the event that spawns an entry.
void add_spawn(Model& model, std::int64_t tick, std::uint32_t entry);

/// Appends a mount of `gun`, as the `order`th of its owner's, and the event that arms it.
Mount& add_mount(Model& model, std::int64_t tick, std::uint32_t entry, std::uint32_t gun,
                 std::uint32_t order);

}  // namespace sortie::stage
