#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/stage/model.hpp"
#include "runtime/stage/state.hpp"
#include "runtime/support/status.hpp"
#include "runtime/trace/swept_shape.hpp"

// The phases of `World::step`, each in a file of its own.

namespace sortie::stage {

/// How one world plays its model.
struct WorldOptions {
  bool holds_fire = false;
  double hit_margin = 0;  ///< Added to the player's radius.
  /// Enemies' guns that fire by their fields give their `fired` events, and make no bullets.
  bool dry_fire = false;
  bool lists_gone_shapes =
      true;  ///< Whether `World::swept_shapes` lists the bullets that went in the step.
  std::int64_t max_work = INT64_MAX;  ///< The model's own limit holds too.
  /// A game plays it: the world keeps a `GameState`, and its run has no limit on its work.
  bool is_in_game = false;
};

/// What one phase leaves for a later one about a side's bullets.
struct SideScratch {
  std::uint32_t first_newborn = 0;  ///< Rows from here on have not moved.
  std::vector<std::uint32_t> near;  ///< Rows that may have hit the player, or left.
  std::vector<std::uint32_t> vanished;
  /// The reflected path of each row that bounced.
  std::vector<std::pair<std::uint32_t, SweptShape>> mirror_images;
};

/// Storage that a step fills afresh.
struct Scratch {
  std::vector<StepEvent> events;
  std::vector<const QueueEvent*> ran;  ///< The queue's events that took effect.
  /// The shapes of bodies, and of the hostile bullets that went or bounced in this step.
  std::vector<SweptShape> last_shapes;
  std::vector<std::uint32_t> disarmed;  ///< Mounts.
  NearQuery query;                      ///< Over the hostile bullets.
  SideScratch hostile;
  SideScratch friendly;
  bool have_moved = false;  ///< The bullets, in the step in hand.
  bool has_gone = false;    ///< A gunner is marked `gone`, or a gun is disarmed.
  std::vector<std::uint32_t> indices;
  std::vector<PartState> parts;
  std::vector<double> variables;
  std::vector<Vec2d> moves;  ///< By gunner.
  std::vector<bulletml::Birth> births;
  std::vector<Box2d> enemy_paths;
  BucketGrid enemy_grid;
  Worksheet sheet;
  std::int64_t loops = 0;  ///< Those finished by the phase whose event is running.
};

/// Everything that a phase works on.
struct Step {
  const Model& model;
  const WorldOptions& options;
  State& state;
  Scratch& scratch;

  [[nodiscard]] std::int64_t max_work() const {
    return options.is_in_game ? INT64_MAX : std::min(model.max_work, options.max_work);
  }

  /// Counts work that is about to be done. `what` names it, in the plural.
  void spend(std::int64_t work, const char* what, Place where = {}) const {
    const std::int64_t limit = max_work();
    state.work += work;
    if (state.work <= limit) return;
    abandon_step(
        {.status = Status::too_much_work, .place = where, .quantity = what, .limit = limit});
  }

  void announce(StepEvent::Type type, const Gunner& gunner, std::uint32_t mount = 0,
                double amount = 0) const {
    scratch.events.push_back({type, gunner.entry, gunner.copy, mount, amount, gunner.position});
  }

  [[nodiscard]] bool is_friendly(std::uint32_t mount) const {
    return model.mounts[mount].entry == kPlayerEntry;
  }
  [[nodiscard]] Side& side_of(std::uint32_t mount) const { return state.side(is_friendly(mount)); }
  [[nodiscard]] const Gunner& player() const { return state.gunners.front(); }
  [[nodiscard]] bool is_triggered(const Gunner& gunner) const {
    return gunner.triggered && (gunner.entry != kPlayerEntry || !options.holds_fire);
  }
};

/// A gunner's index; `kNone` if it is not alive.
std::uint32_t find_gunner(const State& state, GunnerId id);
void spawn_gunner(const Step& step, GunnerId id, std::optional<Vec2d> position = {});
/// Spawns another of an entry, with the joints and guns that the queue gives it in its first tick.
void spawn_copy(const Step& step, GunnerId id, Vec2d position);
/// Drops gunners marked `gone` with their joints and guns, and guns that were disarmed.
void remove_gone(const Step& step);

/// Runs the events that are due after `ticks`, as far as a `wait` among them allows.
void apply_events(const Step& step, std::span<const QueueEvent> events, QueueClock& clock,
                  std::int64_t ticks);
void apply_due_events(const Step& step);

void begin_phase(const Step& step, std::uint32_t phase, std::int64_t start);
void apply_phase_events(const Step& step);
void end_phases(const Step& step);

void start_motion(const Step& step, Gunner& gunner, Motion motion);
/// Where a joint is, at `offset` from its parent.
Vec2d joint_position(const Entry& joint, const Gunner& parent, Vec2d offset);
void move_enemies(const Step& step);
/// Notes the enemies that have entered the field, and marks those that have left it.
void mark_departures(const Step& step);

void join_squadrons(const Step& step, Gunner& gunner);
void leave_squadrons(const Step& step, Gunner& gunner);
/// Takes a gunner from the components that steer it, if any, and gives it a motion event's.
void change_components(const Step& step, Gunner& gunner, std::uint32_t components);
/// Tells the squadrons where the host has put a gunner.
void move_in_squadrons(const Step& step, const Gunner& gunner);
/// Moves the `steered` enemies, once the others have moved.
void steer_squadrons(const Step& step);

void arm_mount(const Step& step, std::uint32_t mount, std::uint32_t owner);
void arm_gun(const Step& step, std::uint32_t mount, std::uint32_t owner);
void fire_guns(const Step& step);
Random gun_stream(const Model& model, std::uint32_t mount, std::uint32_t copy);
/// Where a mount is on its owner.
Vec2d gun_position(const Mount& mount, const Gunner& owner);
/// Counts bullets about to be fired, and abandons the step if the world has no room for them.
void admit_bullets(const Step& step, std::uint32_t mount, std::uint32_t copy, Vec2d from,
                   std::int64_t bullets, std::uint32_t gun = kNone);

/// A shot of a bullet's child or trail gun.
struct BulletShot {
  std::uint32_t row = 0;
  std::uint32_t flight = 0;
  std::uint32_t gun = 0;
  std::int64_t age = 0;     ///< The gun's.
  std::int64_t number = 0;  ///< The shot's place in its burst.
  bool is_trail = false;
};
void fire_from_bullet(const Step& step, Side& side, const BulletShot& shot);

// These leave the values of a gun's formulas in `Scratch::sheet`.

/// Returns how many bullets the shot has.
std::int64_t work_out_shot(const Step& step, const Gun& gun, const Gun::Shot& shot, double facing,
                           Random& random);
/// After `work_out_shot`, for a shot that has some.
void work_out_bullets(const Step& step, const Gun& gun, std::uint32_t bullets, Random& random);
void work_out_flight(const Step& step, Side& side, const Volley& volley);
/// A count or an interval of the shot that was last worked out: `plain`, unless it has a formula.
std::int64_t whole_field(const Step& step, const Gun& gun, Slot slot, std::int64_t plain);
/// Draws for a formula and works it out. Abandons the step if a value is out of range.
void work_out_afresh(const Step& step, const Formula& formula, std::uint32_t bullets,
                     Random& random);

/// A gunner's variables, which start at 0. They stay where they are until another gunner's are
/// made.
double* variables_of(const Step& step, Gunner& gunner);
void assign_variables(const Step& step, Gunner& gunner, Assignments assignments);
/// Frees the variables of the gunners that have gone.
void drop_unused_variables(const Step& step);
/// The value of one of `Model::event_formulas`, or `plain` for `kNone`.
double event_number(const Step& step, Gunner& gunner, std::uint32_t formula, double plain);
inline Vec2d event_point(const Step& step, Gunner& gunner, PointFormulas formulas, Vec2d plain) {
  return {event_number(step, gunner, formulas.x, plain.x),
          event_number(step, gunner, formulas.y, plain.y)};
}

/// Gives the newest volley its course. `parent` is the bullet that it is attached to, if any.
void start_course(const Step& step, Side& side, Vec2d origin, std::optional<std::uint64_t> parent);
/// Steers a volley with a course. `holder` is where the gun that it is attached to has come to.
void steer_course(const Step& step, Side& side, Volley& volley, std::optional<Vec2d> holder);
void extend_tails(const Step& step, Side& side, const Volley& volley);
/// Removes the bullets that were attached to a bullet that has gone.
void drop_orphans(const Step& step, Side& side);
void home(const Step& step, Side& side, const Volley& volley, Numbers turn, Numbers max_turn);

/// Before bullets move, and after.
void steer_flights(const Step& step, Side& side);
void finish_flights(const Step& step, Side& side, SideScratch& scratch);
/// Removes the attached bullets whose gun has gone.
void drop_unattached(const Step& step, Side& side);

/// "gun 1 leads to gun 2", or "gun 1 and its children". Empty if the mount's gun has no offspring.
std::string chain_of_guns(const Model& model, std::uint32_t mount, std::uint32_t gun);
/// The failure of a gun that would fire `more` bullets than there is room for beside `live`.
inline Failure overfull(const Gun& gun, std::int64_t live, std::int64_t more) {
  return {.status = Status::gun_fires_too_many,
          .place = gun.where,
          .count = more,
          .live = live,
          .limit = limits::kLiveThings};
}

void start_emitter(const Step& step, std::uint32_t mount, std::uint32_t owner);
void run_scripts(const Step& step);
/// Drops the scripts of bullets that have been removed, and forgets those that have ended.
void release_scripts(const Step& step, Side& side);

/// Gives `shape` the length of a bullet with a flight. Nothing while the bullet is harmless.
std::optional<SweptShape> shape_flight(const Gun& gun, const Side& side, std::uint32_t row,
                                       SweptShape shape);

/// What a live bullet's circle swept through in the step in hand, or in the one just done.
inline SweptShape swept_circle(const Model& model, const State& state, const Side& side,
                               std::uint32_t row) {
  const BulletTag& tag = side.tag(row);
  const bool newborn = tag.born >= state.created_before_step;
  return {.id = tag.born,
          .to = side.position(row),
          .move = newborn ? Vec2d{} : side.velocity(row),
          .radius = model.bullet_radius(tag.gun),
          .newborn = newborn,
          .certain = !tag.depends_on_player};
}

/// As `swept_circle`, for the bullet's whole shape. Nothing while the bullet is harmless.
inline std::optional<SweptShape> swept_shape_of(const Model& model, const State& state,
                                                const Side& side, std::uint32_t row) {
  if (!side.tag(row).has_flight) return swept_circle(model, state, side, row);
  return shape_flight(model.guns[side.tag(row).gun], side, row,
                      swept_circle(model, state, side, row));
}

// Only for a world that has a `GameState`.

void begin_game_step(const Step& step);
/// Once bullets have moved and been fired: notes births and bounces, and stops bullets at walls.
void finish_game_moves(const Step& step);
/// Whether `finish_game_moves` will stop a bullet that has just moved.
bool meets_wall(const Step& step, const Side& side, std::uint32_t row);
/// Keeps what a bullet that is about to go has swept.
void keep_passages(const Step& step, const Side& side, std::uint32_t row);

/// Removes a bullet, and keeps a hostile one's last shape unless it went before the move.
inline void remove_bullet(const Step& step, Side& side, std::uint32_t row) {
  if (step.state.game && step.scratch.have_moved) keep_passages(step, side, row);
  if (step.options.lists_gone_shapes && &side == &step.state.hostile && step.scratch.have_moved) {
    std::vector<SweptShape>& swept_shapes = step.scratch.last_shapes;
    if (!side.tag(row).has_flight) {
      swept_shapes.emplace_back(swept_circle(step.model, step.state, side, row)).gone = true;
    } else if (const std::optional<SweptShape> last =
                   swept_shape_of(step.model, step.state, side, row)) {
      swept_shapes.emplace_back(*last).gone = true;
    }
  }
  side.remove(row);
}

void hit_player(const Step& step);
void hit_enemies(const Step& step);
/// `mount` and `gun` are the shot's, or `kNone` for a game's own weapon.
void wound(const Step& step, Gunner& enemy, double damage, std::uint32_t mount, std::uint32_t gun);

}  // namespace sortie::stage
