#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/bullets/model.hpp"
#include "runtime/bullets/state.hpp"
#include "runtime/spatial/enemy_grid.hpp"

// The phases of `World::step`, each in a file of its own.

namespace sortie::stage {

/// How the player plays.
struct Conduct {
  bool holds_fire = false;
  double hit_margin = 0;  ///< Added to the player's radius.
  /// Enemies' guns that fire by their fields record each volley, and make no bullets.
  bool faces_blanks = false;
};

/// Bullets that one gun, or the scripts of its bullets, fired together.
struct Volley {
  std::uint32_t mount = 0;
  std::int64_t bullets = 0;
  std::optional<Vec2d> blank_from;  ///< Where the gun was, if the volley was blank.
};

/// What one phase leaves for a later one about a side's bullets.
struct SideScratch {
  std::uint32_t first_newborn = 0;     ///< Rows from here on have not moved.
  std::vector<std::uint32_t> watched;  ///< Rows that may have hit the player, or left.
  std::vector<std::uint32_t> vanished;
};

/// Storage that a step fills afresh. A copy starts empty, so copying a world costs only its state.
struct Scratch {
  Scratch() = default;
  Scratch(const Scratch& /*other*/) {}
  Scratch& operator=(const Scratch& /*other*/) { return *this; }  // NOLINT(bugprone-*)
  ~Scratch() = default;

  std::vector<Volley> volleys;
  std::vector<std::uint32_t> entered;  ///< Entries that first came into the field.
  Watch watch;                         ///< Over the hostile bullets.
  SideScratch hostile;
  SideScratch friendly;
  bool has_gone = false;  ///< A gunner is marked `gone`, or a gun is disarmed.
  std::vector<std::uint32_t> indices;
  std::vector<PartState> parts;
  std::vector<Vec2d> points;
  std::vector<bulletml::Birth> births;
  EnemyGrid grid;
};

/// All that a phase works on.
struct Step {
  const Model& model;
  const Conduct& conduct;
  State& state;
  Scratch& scratch;

  [[nodiscard]] bool is_friendly(std::uint32_t mount) const {
    return model.mounts[mount].entry == kPlayerEntry;
  }
  [[nodiscard]] Side& side_of(std::uint32_t mount) const {
    return is_friendly(mount) ? state.friendly : state.hostile;
  }
  [[nodiscard]] const Gunner& player() const { return state.gunners.front(); }
  [[nodiscard]] bool is_triggered(const Gunner& gunner) const {
    return gunner.triggered && (gunner.entry != kPlayerEntry || !conduct.holds_fire);
  }
};

/// The index of an entry's gunner; `kNone` if it is not alive.
std::uint32_t find_gunner(const State& state, std::uint32_t entry);
void spawn_gunner(const Step& step, std::uint32_t entry);
/// Drops gunners marked `gone` with their joints and guns, and guns that were disarmed.
void remove_gone(const Step& step);

void apply_due_events(const Step& step);

void start_motion(const Step& step, Gunner& gunner, Motion motion);
/// Where a joint is, at `offset` from its parent.
Vec2d joint_position(const Entry& joint, const Gunner& parent, Vec2d offset);
void move_enemies(const Step& step);
/// Notes the enemies that have entered the field, and marks those that have left it.
void mark_departures(const Step& step);

void join_squadrons(const Step& step, const Gunner& gunner);
void leave_squadrons(const Step& step, const Gunner& gunner);
/// Moves the `steered` enemies, once the others have moved.
void steer_squadrons(const Step& step);

void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner);
void fire_guns(const Step& step);
Random gun_stream(const Model& model, std::uint32_t mount);
/// Where a mount is on its owner.
Vec2d gun_position(const Mount& mount, const Gunner& owner);
/// Counts bullets about to be fired. Throws `Error` if the world has no room for them.
void admit_volley(const Step& step, std::uint32_t mount, std::int64_t bullets);
[[noreturn]] void fail_overfull(const Gun& gun, std::int64_t tick, std::int64_t in_flight,
                                std::int64_t more);

void start_emitter(const Step& step, std::uint32_t mount, std::uint32_t owner);
void run_scripts(const Step& step);
/// Drops the scripts of bullets that have been removed, and forgets those that have ended.
void release_scripts(const Step& step, Side& side);

void hit_player(const Step& step);
void hit_enemies(const Step& step);

}  // namespace sortie::stage
