#include "runtime/bullets/world.hpp"

#include <algorithm>

namespace sortie::stage {
namespace {

void begin_step(const Step& step) {
  step.state.created_before_step = step.state.created;
  step.scratch.volleys.clear();
  step.scratch.entered.clear();
  step.scratch.hostile.first_newborn = step.state.hostile.rows();
  step.scratch.friendly.first_newborn = step.state.friendly.rows();
}

void move_player(const Step& step, Vec2d to) {
  Gunner& player = step.state.gunners.front();
  player.velocity = to - player.position;
  player.position = to;
}

void move_bullets(const Step& step) {
  Watch& watch = step.scratch.watch;
  watch = {step.model.field.min_kept(), step.model.field.max_kept()};
  step.state.friendly.advance(step.scratch.friendly.first_newborn, watch,
                              step.scratch.friendly.watched);

  // A little more than is needed, so that rounding never hides a bullet from the exact test.
  constexpr double kSlack = 1.001;
  const Gunner& player = step.player();
  watch.point = player.position;
  watch.reach = kSlack * (step.state.hostile.widest_radius + step.model.player.radius +
                          step.conduct.hit_margin +
                          std::max(std::abs(player.velocity.x), std::abs(player.velocity.y)));
  step.state.hostile.advance(step.scratch.hostile.first_newborn, watch,
                             step.scratch.hostile.watched);
}

void close_gaps(Side& side, std::vector<std::uint32_t>& kept) {
  side.compact(kept);
  std::uint32_t row = 0;
  for (ScriptedBullet& bullet : side.scripted) {
    while (kept[row] != bullet.row) ++row;
    bullet.row = row;
  }
}

void remove_bullets(const Step& step, Side& side, SideScratch& scratch) {
  const Field& field = step.model.field;
  for (const std::uint32_t row : scratch.watched) {
    if (side.is_live(row) && !field.keeps(side.position(row))) side.remove(row);
  }
  // In libbulletml a bullet is first tested after its first move.
  for (std::uint32_t row = scratch.first_newborn; row < side.rows(); ++row) {
    if (field.keeps(side.position(row)) || !side.is_live(row)) continue;
    if (!step.model.gun_of(side.tag(row).mount).pattern) side.remove(row);
  }
  for (const std::uint32_t row : scratch.vanished) {
    if (side.is_live(row)) side.remove(row);
  }
  scratch.vanished.clear();
  constexpr int kTicksBetweenReleases = 16;
  if (side.is_sparse() || step.state.tick % kTicksBetweenReleases == 0) release_scripts(step, side);
  if (side.is_sparse()) close_gaps(side, step.scratch.indices);
}

}  // namespace

World::World(std::shared_ptr<const Model> model, Conduct conduct)
    : model_(std::move(model)), conduct_(conduct) {
  conduct_.holds_fire = conduct_.holds_fire || model_->player.holds_fire;
  if (model_->squadrons) state_.squadrons.emplace(model_->squadrons->agents);
  spawn_gunner({*model_, conduct_, state_, scratch_}, kPlayerEntry);
}

void World::step() {
  const std::optional<Track>& track = model_->player.track;
  step(track ? track->at(state_.tick + 1).position : player());
}

void World::step(Vec2d player_to) {
  const Step step{*model_, conduct_, state_, scratch_};
  begin_step(step);
  apply_due_events(step);
  move_player(step, player_to);
  move_enemies(step);
  run_scripts(step);
  move_bullets(step);
  fire_guns(step);
  hit_player(step);
  hit_enemies(step);
  remove_bullets(step, state_.hostile, scratch_.hostile);
  remove_bullets(step, state_.friendly, scratch_.friendly);
  mark_departures(step);
  remove_gone(step);
  ++state_.tick;
}

void World::hazards(std::vector<Hazard>& out) const {
  out.clear();
  const Side& side = state_.hostile;
  for (std::uint32_t row = 0; row < side.rows(); ++row) {
    if (!side.is_live(row)) continue;
    const BulletTag& tag = side.tag(row);
    out.push_back({side.position(row), side.velocity(row), side.acceleration(row),
                   model_->bullet_radius(tag.mount), tag.scripted, tag.depends_on_player,
                   tag.born >= state_.created_before_step});
  }
}

}  // namespace sortie::stage
