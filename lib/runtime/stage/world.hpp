#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/stage/model.hpp"
#include "runtime/stage/step.hpp"
#include "runtime/support/status.hpp"

namespace sortie::stage {

/// Whose bullets: the enemies', the player's, or both.
struct Sides {
  bool hostile = false;
  bool friendly = false;

  [[nodiscard]] bool has(bool is_friendly) const { return is_friendly ? friendly : hostile; }
};

struct BulletFilter {
  Sides sides;
  std::optional<Zone> zone;  ///< Only those that swept it in the last step.
  std::uint32_t gun = kNone;
};

/// An index into `Model::phases`, or else into `Model::verses`.
struct PracticeStart {
  std::uint32_t phase = kNone;
  std::uint32_t verse = kNone;
};

/// Appends the entry of the guns that a game puts on its own bodies, with a mount for each gun of
/// the table. The queue never spawns it, so the model plays as it did.
void add_muzzles(Model& model);

/// A model being played. A copy goes on alone, and assigning one reuses the target's storage.
/// Different worlds may be used from different threads.
class World {
 public:
  explicit World(std::shared_ptr<const Model> model, WorldOptions options = {});

  /// The player rests, or follows the model's track.
  [[nodiscard]] Status step();
  /// The player goes in a straight line to `player_to`, which is not clamped to the field.
  [[nodiscard]] Status step(Vec2d player_to);
  [[nodiscard]] const Failure& failure() const { return failure_; }

  // Between steps, a host can do what the queue can. Each of these is false, or empty, if there is
  // nobody to do it to.

  /// Another enemy like an entry that is no joint, with the joints and guns that the queue gives
  /// that entry in its first tick. They all share the copy's number.
  std::optional<GunnerId> spawn(std::uint32_t entry, Vec2d position);
  /// An enemy goes at once, with its joints. Its bullets fly on.
  bool remove(GunnerId enemy);
  /// For a joint, `position` is its offset from its parent.
  bool move(GunnerId gunner, Vec2d position);
  /// One of the `values` that the components of a steered enemy test.
  bool set_value(GunnerId enemy, std::string_view name, double value);
  /// The player's guns wait, where they are in their bursts, until it is called with false.
  void hold_fire(bool holds) { options_.holds_fire = holds; }

  // These need `WorldOptions::is_in_game`, and a gunner that is alive.

  [[nodiscard]] const GameState& game() const { return *state_.game; }
  /// Fills `out` with the bullets that `filter` picks and that could hit, the player's first and
  /// then by birth. With a zone, those that went in the last step count too.
  void find_bullets(const BulletFilter& filter, std::vector<BulletSighting>& out);
  /// Removes the live bullets that `filter` picks, and fills `out` with them.
  void remove_bullets(const BulletFilter& filter, std::vector<BulletSighting>& out);
  /// Replaces the walls that end the bullets of `sides`.
  void set_walls(Sides sides, std::span<const Zone> zones);
  /// As a shot does.
  void damage(GunnerId enemy, double amount);
  /// A gunner with the gun of one of the mounts that `add_muzzles` made. A gun that plays alone
  /// leaves its fixed place.
  std::optional<GunnerId> arm(std::uint32_t mount, Vec2d position, double angle);
  void turn(GunnerId gunner, double angle);
  void set_trigger(GunnerId gunner, bool is_held);
  /// Nothing hits the player in the next `ticks` steps.
  void make_safe(std::int64_t ticks) { state_.game->safe_until = state_.tick + ticks; }
  void set_graze_radius(double radius) { state_.game->graze_radius = radius; }
  /// Plays a new world up to `start` with no player, and clears its bullets. Its events are then
  /// the spawns of the enemies that are there. False if no run comes to `start`; `failure` tells of
  /// one that failed.
  bool skip_to(PracticeStart start);

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::int64_t tick() const { return state_.tick; }
  [[nodiscard]] Vec2d player() const { return state_.gunners.front().position; }

  /// Whether a bullet touched the player at any moment of the last step.
  [[nodiscard]] bool player_hit() const { return state_.player_touched; }

  // A copy of a world knows none of these until its own first step.

  /// What happened in the last step, and what the host has done since.
  [[nodiscard]] std::span<const StepEvent> events() const { return scratch_.events; }
  /// Replaces what `out` holds with all that could hit the player in the last step: the hostile
  /// bullets that live on, in order of birth, and then the rest: those that went or bounced, and
  /// bodies.
  void swept_shapes(std::vector<SweptShape>& out) const;
  /// The queue's events that took effect in the last step.
  [[nodiscard]] std::span<const QueueEvent* const> ran() const { return scratch_.ran; }

 private:
  Step parts() { return {*model_, options_, state_, scratch_}; }
  Status step_unplayed(std::int64_t patience, std::int64_t max_ticks);

  std::shared_ptr<const Model> model_;
  WorldOptions options_;
  State state_;
  Failure failure_;
  NotCopied<Scratch> scratch_;
};

}  // namespace sortie::stage
