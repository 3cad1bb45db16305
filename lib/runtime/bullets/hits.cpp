#include <fmt/core.h>

#include <optional>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/bullets/step.hpp"

namespace sortie::stage {
namespace {

/// When two circles that move evenly through a step first touch, from 0 to 1. `end` is where one
/// finishes and `velocity` how it moved, both as the other sees them.
std::optional<double> first_touch(Vec2d end, Vec2d velocity, double radii) {
  const Vec2d start = end - velocity;
  const double gap = dot(start, start) - radii * radii;
  if (gap <= 0) return 0;
  const double approach = -dot(start, velocity);
  const double pace = dot(velocity, velocity);
  const double miss = cross(start, velocity);
  const double depth = radii * radii * pace - miss * miss;
  const bool passes_through = approach > 0 && approach < pace && depth >= 0;
  if (!passes_through && dot(end, end) > radii * radii) return std::nullopt;
  return (approach - std::sqrt(std::max(depth, 0.0))) / pace;
}

/// A newborn bullet exists only at the step's last moment.
std::optional<double> touch(const Side& side, std::uint32_t row, bool newborn, const Gunner& gunner,
                            double radii) {
  return first_touch(side.position(row) - gunner.position,
                     newborn ? Vec2d{} : side.velocity(row) - gunner.velocity, radii);
}

/// The enemy that a shot meets first, or null.
Gunner* enemy_met(const Step& step, std::uint32_t row) {
  const Side& shots = step.state.friendly;
  const bool newborn = row >= step.scratch.friendly.first_newborn;
  const double radius = step.model.bullet_radius(shots.tag(row).mount);
  const Box path = Box::swept(shots.position(row), newborn ? Vec2d{} : shots.velocity(row), radius);
  const EnemyGrid& grid = step.scratch.grid;

  Gunner* met = nullptr;
  double earliest = 0;
  grid.near(path, [&](std::uint32_t index) {
    ++step.state.pair_tests;
    Gunner& enemy = step.state.gunners[index + 1];
    if (!path.overlaps(grid.boxes[index]) || enemy.gone) return;
    const std::optional<double> when =
        touch(shots, row, newborn, enemy, radius + step.model.enemy_of(enemy.entry).radius);
    if (when && (met == nullptr || *when < earliest || (*when == earliest && &enemy < met))) {
      met = &enemy;
      earliest = *when;
    }
  });
  return met;
}

void wound(const Step& step, Gunner& enemy, double damage) {
  enemy.durability -= damage;
  if (enemy.durability > 0) return;
  enemy.gone = step.scratch.has_gone = true;
  step.state.totals.score += step.model.enemy_of(enemy.entry).score;
  ++step.state.totals.destroyed;
}

}  // namespace

void hit_player(const Step& step) {
  State& state = step.state;
  Side& side = state.hostile;
  const double radius = step.model.player.radius + step.conduct.hit_margin;
  state.player_touched = false;
  const auto test = [&](std::uint32_t row, bool newborn) {
    // Most rows are here because they were born or left the field, far from the player.
    if (!step.scratch.watch.is_near(side.position(row), side.velocity(row))) return;
    BulletTag& tag = side.tag(row);
    if (!touch(side, row, newborn, step.player(), radius + step.model.bullet_radius(tag.mount))) {
      return;
    }
    state.player_touched = true;
    if (tag.has_hit) return;
    tag.has_hit = true;
    ++state.totals.hits;
    state.totals.damage += step.model.gun_of(tag.mount).damage;
  };
  const SideScratch& scratch = step.scratch.hostile;
  for (const std::uint32_t row : scratch.watched) test(row, false);
  for (std::uint32_t row = scratch.first_newborn; row < side.rows(); ++row) test(row, true);
}

void hit_enemies(const Step& step) {
  State& state = step.state;
  Side& shots = state.friendly;
  if (shots.live() == 0 || state.live_enemies() == 0) return;

  EnemyGrid& grid = step.scratch.grid;
  grid.boxes.clear();
  for (const Gunner& enemy : std::span(state.gunners).subspan(1)) {
    grid.boxes.push_back(
        Box::swept(enemy.position, enemy.velocity, step.model.enemy_of(enemy.entry).radius));
  }
  grid.index({step.model.field.min_kept(), step.model.field.max_kept()});

  for (std::uint32_t row = 0; row < shots.rows(); ++row) {
    if (!shots.is_live(row)) continue;
    const Gun& gun = step.model.gun_of(shots.tag(row).mount);
    if (Gunner* enemy = enemy_met(step, row)) {
      wound(step, *enemy, gun.damage);
      shots.remove(row);
    }
    if (state.pair_tests > step.model.max_work) {
      fail(code::kLimit, gun.where,
           fmt::format("by tick {} the player's shots have passed the limit of {} pair tests",
                       state.tick + 1, with_commas(step.model.max_work)),
           "--max-work raises it");
    }
  }
}

}  // namespace sortie::stage
