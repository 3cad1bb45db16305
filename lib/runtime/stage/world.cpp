#include "runtime/stage/world.hpp"

#include <algorithm>

namespace sortie::stage {
namespace {

void begin_step(const Step& step) {
  step.state.created_before_step = step.state.created;
  step.scratch.events.clear();
  step.scratch.ran.clear();
  step.scratch.last_shapes.clear();
  step.spend(step.state.live_bullets() + step.state.live_enemies() + std::ssize(step.state.guns),
             "bullets, guns and enemies", step.model.where);
  step.scratch.hostile.first_newborn = step.state.hostile.rows();
  step.scratch.friendly.first_newborn = step.state.friendly.rows();
  if (step.state.game) begin_game_step(step);
}

void move_player(const Step& step, Vec2d to) {
  Gunner& player = step.state.gunners.front();
  player.velocity = to - player.position;
  player.position = to;
}

void move_bullets(const Step& step) {
  const bool has_flights =
      !step.state.hostile.flights.volleys.empty() || !step.state.friendly.flights.volleys.empty();
  if (has_flights) {
    steer_flights(step, step.state.hostile);
    steer_flights(step, step.state.friendly);
  }
  NearQuery& query = step.scratch.query;
  query = {step.model.field.kept().min, step.model.field.kept().max};
  step.state.friendly.advance(step.scratch.friendly.first_newborn, query,
                              step.scratch.friendly.near);

  // A little more than is needed, so that rounding never hides a bullet from the exact test.
  constexpr double kSlack = 1.001;
  const Gunner& player = step.player();
  query.point = player.position;
  const double radius =
      std::max(step.model.player.radius, step.state.game ? step.state.game->graze_radius : 0);
  query.reach = kSlack * (step.state.hostile.widest_radius + radius + step.options.hit_margin +
                          std::max(std::abs(player.velocity.x), std::abs(player.velocity.y)));
  step.state.hostile.advance(step.scratch.hostile.first_newborn, query, step.scratch.hostile.near);
  step.scratch.have_moved = true;
  step.scratch.hostile.mirror_images.clear();
  step.scratch.friendly.mirror_images.clear();
  if (!has_flights) return;
  finish_flights(step, step.state.hostile, step.scratch.hostile);
  finish_flights(step, step.state.friendly, step.scratch.friendly);
}

void close_gaps(const Model& model, Side& side, std::vector<std::uint32_t>& kept) {
  side.compact(kept);
  side.flights.compact(model.guns, kept);
  std::uint32_t row = 0;
  for (ScriptedBullet& bullet : side.scripted) {
    while (kept[row] != bullet.row) ++row;
    bullet.row = row;
  }
}

/// Whether a laser's box, or that of a piece of its tail, overlaps `area`.
[[gnu::noinline]] bool reaches_into(const Box2d& area, const Model& model, const Side& side,
                                    std::uint32_t row) {
  const Gun& gun = model.guns[side.tag(row).gun];
  bool tail_is_in = false;
  if (gun.tail_ticks > 0) {
    side.each_tail_piece(
        gun, side.flights.volley_of(row), row, 0, gun.tail_ticks,
        [&](Vec2d a, Vec2d b) { tail_is_in |= Box2d::around(a, b).overlaps(area); });
  }
  if (tail_is_in) return true;
  const double length = gun.length;
  const Vec2d at = side.position(row);
  return length > 0 &&
         Box2d::around(at, at + unit_at_degrees(side.heading(model, row)) * length).overlaps(area);
}

void remove_ended(const Step& step, Side& side, SideScratch& scratch) {
  const Box2d kept = step.model.field.kept();
  const bool has_flights = !side.flights.volleys.empty();
  const auto remove = [&](std::uint32_t row) { remove_bullet(step, side, row); };
  const auto has_left = [&](std::uint32_t row) {
    return !kept.contains(side.position(row)) && side.is_live(row) &&
           (!has_flights || !reaches_into(kept, step.model, side, row));
  };
  for (const std::uint32_t row : scratch.near) {
    if (has_left(row)) remove(row);
  }
  // In libbulletml a bullet is first tested after its first move.
  for (std::uint32_t row = scratch.first_newborn; row < side.rows(); ++row) {
    if (has_left(row) && !step.model.gun_of(side.tag(row).mount).pattern) remove(row);
  }
  for (const std::uint32_t row : scratch.vanished) {
    if (side.is_live(row)) remove(row);
  }
  scratch.vanished.clear();
  if (!side.flights.kept.empty()) drop_orphans(step, side);
  constexpr int kTicksBetweenReleases = 16;
  if (side.is_sparse() || step.state.tick % kTicksBetweenReleases == 0) release_scripts(step, side);
  if (side.is_sparse()) close_gaps(step.model, side, step.scratch.indices);
}

}  // namespace

World::World(std::shared_ptr<const Model> model, WorldOptions options)
    : model_(std::move(model)), options_(options) {
  options_.holds_fire = options_.holds_fire || model_->player.holds_fire;
  if (model_->squadrons) state_.squadrons.emplace(model_->squadrons->agents);
  if (!model_->phases.empty()) state_.gunner_of_entry.assign(model_->entries.size(), kNone);
  if (options_.is_in_game) state_.game.emplace().graze_radius = model_->player.graze_radius;
  spawn_gunner(parts(), {kPlayerEntry});
}

Status World::step() {
  const std::optional<Track>& track = model_->player.track;
  return step(track ? track->at(state_.tick + 1).position : player());
}

Status World::step(Vec2d player_to) {
  return guarded_step(failure_, state_.tick + 1, [&, step = parts()] {
    begin_step(step);
    apply_due_events(step);
    move_player(step, player_to);
    move_enemies(step);
    run_scripts(step);
    move_bullets(step);
    fire_guns(step);
    if (state_.game) finish_game_moves(step);
    hit_player(step);
    hit_enemies(step);
    remove_ended(step, state_.hostile, scratch_.hostile);
    if (state_.friendly.rows() > 0) remove_ended(step, state_.friendly, scratch_.friendly);
    mark_departures(step);
    end_phases(step);
    remove_gone(step);
    scratch_.have_moved = false;
    ++state_.tick;
  });
}

std::optional<GunnerId> World::spawn(std::uint32_t entry, Vec2d position) {
  if (entry >= model_->entries.size() || !model_->entries[entry].can_be_copied()) {
    return std::nullopt;
  }
  const GunnerId id{entry, ++state_.copies};
  const Status status =
      guarded_step(failure_, state_.tick, [&] { spawn_copy(parts(), id, position); });
  return status == Status::ok ? std::optional(id) : std::nullopt;
}

bool World::remove(GunnerId enemy) {
  const std::uint32_t index = find_gunner(state_, enemy);
  if (index == kNone || enemy.entry == kPlayerEntry) return false;
  state_.gunners[index].gone = scratch_.has_gone = true;
  remove_gone(parts());
  return true;
}

bool World::move(GunnerId gunner, Vec2d position) {
  const std::uint32_t index = find_gunner(state_, gunner);
  if (index == kNone) return false;
  Gunner& moved = state_.gunners[index];
  moved.local = position;
  if (moved.parent == kNone) moved.position = position;
  move_in_squadrons(parts(), moved);
  return true;
}

bool World::set_value(GunnerId enemy, std::string_view name, double value) {
  const std::uint32_t index = find_gunner(state_, enemy);
  return index != kNone && state_.squadrons && state_.gunners[index].steering_agent() != kNone &&
         state_.squadrons->set_value(state_.gunners[index].steering_agent(), name, value);
}

void World::swept_shapes(std::vector<SweptShape>& out) const {
  out.clear();
  const Side& side = state_.hostile;
  for (std::uint32_t row = 0; row < side.rows(); ++row) {
    if (!side.is_live(row)) continue;
    if (!side.tag(row).has_flight) {
      out.emplace_back() = swept_circle(*model_, state_, side, row);
    } else if (const std::optional<SweptShape> shape = swept_shape_of(*model_, state_, side, row)) {
      out.push_back(*shape);
    }
  }
  out.insert(out.end(), scratch_.last_shapes.begin(), scratch_.last_shapes.end());
}

}  // namespace sortie::stage
