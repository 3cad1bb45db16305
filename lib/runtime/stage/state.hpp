#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/bulletml/scripts.hpp"
#include "runtime/scene/world.hpp"
#include "runtime/stage/bullets.hpp"
#include "runtime/stage/flights.hpp"
#include "runtime/stage/game_state.hpp"
#include "runtime/stage/model.hpp"
#include "sortie/core/random.hpp"

namespace sortie::stage {

/// Names the player or an enemy.
struct GunnerId {
  std::uint32_t entry = 0;
  std::uint32_t copy = 0;  ///< 0 for the one that the queue spawns; from 1 for the host's.
};

/// The player or a live enemy.
struct Gunner {
  std::uint32_t entry = 0;
  std::uint32_t copy = 0;       ///< As in `GunnerId`.
  std::uint32_t sort_key = 0;   ///< `entry` or, for a copy, the key of the gunner before it.
  std::uint32_t agent = kNone;  ///< In `State::squadrons`: the one that others know by its id.
  std::uint32_t event_agent = kNone;     ///< The one that steers it after a motion event.
  std::uint32_t first_variable = kNone;  ///< Index into `State::variables`, once it has any.
  std::uint32_t parent = kNone;          ///< Index into `State::gunners`.
  std::uint64_t born = 0;  ///< The gunner's place among all things, in order of creation.
  Vec2d position;
  Vec2d velocity;  ///< The move of the last step.
  Vec2d local;     ///< The point that `motion` moves: `position`, or a joint's offset.
  double angle = 0;
  double durability = 0;
  Motion motion;
  std::uint32_t first_part = 0;  ///< Index into `State::parts`.
  std::int64_t motion_age = 0;   ///< Ticks.
  bool triggered = true;
  bool no_interval = false;
  bool steered = false;
  bool is_muzzle = false;  ///< A game's own gun: nothing hits it, and it stays wherever it is put.
  bool is_touching = false;                  ///< The enemy's body met the player in the last step.
  double min_durability = kNoMinDurability;  ///< The running phase's `until_durability`.
  bool entered = false;                      ///< The enemy has been in the field.
  bool gone = false;                         ///< Marked for `remove_gone`.
  Random random;                             ///< For `rand` in its events.

  [[nodiscard]] GunnerId id() const { return {entry, copy}; }
  [[nodiscard]] std::uint32_t steering_agent() const {
    return event_agent != kNone ? event_agent : agent;
  }
};

/// What a `MotionPart` remembers.
struct PartState {
  Vec2d velocity;  ///< For a `to` part, its goal instead.
  Vec2d start;     ///< Where the enemy was when the part began. For a spring, its anchor instead.
};

/// A gun that fires by its fields.
struct ArmedGun {
  std::uint32_t mount = 0;
  std::uint32_t owner = 0;  ///< Index into `State::gunners`; `kNone` while it is being dropped.
  std::int64_t age = 0;     ///< Steps with the trigger held.
  std::int64_t countdown = 1;
  std::int64_t shot = 0;  ///< The next shot's place in its burst.
  std::int64_t sweep_ticks = 1;
  double bearing = 0;       ///< Degrees to the player, when the gun last aimed.
  Random random;            ///< A gun with offspring draws from `State::family_streams` instead.
  std::int64_t bursts = 0;  ///< Finished so far.
  Vec2d position;           ///< At the end of the last step, if its bullets are attached.
};

/// How far a list of events has been played.
struct QueueClock {
  std::size_t next_event = 0;
  std::int64_t held = 0;    ///< The ticks by which waits and loops have put the clock back.
  std::int64_t waited = 0;  ///< Those of the `wait` event in hand.
};

struct RunningPhase {
  std::uint32_t phase = 0;  ///< Index into `Model::phases`.
  std::int64_t start = 0;
  QueueClock clock;
  std::int64_t loops = 0;  ///< Finished so far.
};

/// A gun that fires by a BulletML pattern.
struct Emitter {
  std::uint32_t mount = 0;
  std::uint32_t owner = 0;  ///< As in `ArmedGun`.
  bulletml::ScriptId script = bulletml::kNoScript;
  std::int32_t age = 0;  ///< Steps with the trigger held.
  Vec2d drift;           ///< How far the pattern has moved the emitter from its mount.
};

struct ScriptedBullet {
  std::uint32_t row = 0;
  bulletml::ScriptId script = bulletml::kNoScript;
  std::int32_t wake = 0;  ///< The next tick at which the script has something to do.
  bulletml::Glide glide;
};

/// The bullets of the enemies, or of the player.
struct Side : Bullets {
  std::vector<ScriptedBullet> scripted;  ///< By row. The spent linger until `release_scripts`.
  double widest_radius = 0;              ///< The greatest bullet radius of any gun armed so far.
  Flights flights;

  /// Degrees, unwrapped.
  [[nodiscard]] double heading(const Model& model, std::uint32_t row) const;
  /// Whether a bullet is still giving its warning.
  [[nodiscard]] bool is_harmless(const Model& model, std::uint32_t row) const;

  /// Calls `visit(newer end, older end)` for each move of a curved laser that is from `first` to
  /// before `last` moves back. The latest move is 0.
  template <class Visit>
  void each_tail_piece(const Gun& gun, const Volley& volley, std::uint32_t row, std::int64_t first,
                       std::int64_t last, Visit visit) const {
    const Course course(gun, volley);
    const auto point = [&](std::int64_t age) {
      const std::size_t x = course.tail_cell(row - volley.first_row, age);
      return Vec2d{flights.kept[x], flights.kept[x + 1]};
    };
    for (std::int64_t back = first; back < std::min<std::int64_t>(last, volley.age); ++back)
      visit(point(volley.age - back), point(volley.age - back - 1));
  }
};

/// Counts from the start of the run.
struct Totals {
  std::int64_t fired = 0;
  std::int64_t hits = 0;
  double damage = 0;
  std::int64_t score = 0;
  std::int64_t destroyed = 0;
};

/// Everything that changes while a model is played.
struct State {
  std::int64_t tick = 0;
  QueueClock clock;
  std::uint64_t created = 0;
  std::uint64_t created_before_step = 0;
  std::int64_t work = 0;     ///< Bullets and enemies moved, BulletML commands run, and pair tests.
  std::uint32_t copies = 0;  ///< How many times the host has spawned.

  std::vector<Gunner> gunners;  ///< In order of birth, so the player is first.
  std::vector<PartState> parts;
  std::vector<double> variables;     ///< Runs of one for each of `Model::variables`.
  std::vector<ArmedGun> guns;        ///< In order of arming.
  std::vector<Emitter> emitters;     ///< In order of arming.
  std::vector<std::uint64_t> fired;  ///< For each mount armed so far.
  /// The random streams of guns with offspring, by mount. Offspring draw on after the gun has gone.
  std::vector<std::optional<Random>> family_streams;
  std::vector<RunningPhase> phases;
  /// Indices into `gunners`. Only phases can spawn entries out of order, so only they need it.
  std::vector<std::uint32_t> gunner_of_entry;
  Side hostile;
  Side friendly;
  bulletml::Scripts scripts;
  std::optional<scene::World> squadrons;  ///< Set if the model has any.
  std::optional<GameState> game;          ///< Set if a game plays the world.

  Totals totals;
  bool player_touched = false;

  [[nodiscard]] Side& side(bool is_friendly) { return is_friendly ? friendly : hostile; }
  [[nodiscard]] const Side& side(bool is_friendly) const {
    return is_friendly ? friendly : hostile;
  }
  /// The time on the queue's clock, which a `wait` holds.
  [[nodiscard]] std::int64_t queue_tick() const { return tick - clock.held; }
  /// Whether a step has played any of one of the model's verses. A `wait` on the verse's own tick
  /// is a part of it if it is listed after it.
  [[nodiscard]] bool has_begun(const Verse& verse) const {
    return queue_tick() > verse.tick ||
           (clock.waited > 0 && clock.next_event >= verse.events_before);
  }
  [[nodiscard]] std::int64_t live_bullets() const { return hostile.live() + friendly.live(); }
  [[nodiscard]] std::int64_t live_enemies() const { return std::ssize(gunners) - 1; }
};

}  // namespace sortie::stage
