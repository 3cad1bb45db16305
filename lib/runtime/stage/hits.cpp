#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/stage/step.hpp"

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

std::optional<double> touch(const SweptShape& bullet, const Gunner& gunner, double radius) {
  if (bullet.is_laser()) {
    return bullet.meets(gunner.position - gunner.velocity, gunner.position, radius)
               ? std::optional(0.0)
               : std::nullopt;
  }
  return first_touch(bullet.to - gunner.position,
                     bullet.newborn ? Vec2d{} : bullet.move - gunner.velocity,
                     radius + bullet.radius);
}

/// The enemy that one of the player's shots meets first, or null.
Gunner* enemy_met(const Step& step, const SweptShape& shot, const Box2d& path,
                  std::int64_t& pair_tests) {
  Gunner* met = nullptr;
  double earliest = 0;
  step.scratch.enemy_grid.near(path, [&](std::uint32_t index) {
    ++pair_tests;
    Gunner& enemy = step.state.gunners[index + 1];
    if (!path.overlaps(step.scratch.enemy_paths[index]) || enemy.gone || enemy.is_muzzle) return;
    const std::optional<double> when = touch(shot, enemy, step.model.enemy_of(enemy.entry).radius);
    if (when && (met == nullptr || *when < earliest || (*when == earliest && &enemy < met))) {
      met = &enemy;
      earliest = *when;
    }
  });
  return met;
}

/// Counts a bullet that has not hit the player, the first time that it comes close.
void graze(const Step& step, BulletTag& tag, const SweptShape& shape) {
  GameState& game = *step.state.game;
  if (tag.has_grazed || tag.has_hit || !touch(shape, step.player(), game.graze_radius)) return;
  tag.has_grazed = true;
  ++game.grazes;
  step.announce(StepEvent::Type::grazed, step.player(), tag.mount);
  step.scratch.events.back().gun = tag.gun;
}

/// Lists the pieces of a curved laser's tail, which lie still through the step.
std::span<const SweptShape> list_tail(const Step& step, const Volley& volley, std::uint32_t row) {
  const Side& side = step.state.hostile;
  const Gun& gun = step.model.guns[volley.gun];
  if (gun.tail_ticks == 0 || side.is_harmless(step.model, row)) return {};
  std::vector<SweptShape>& shapes = step.scratch.last_shapes;
  const std::size_t first = shapes.size();
  SweptShape piece = swept_circle(step.model, step.state, side, row);
  piece.newborn = swept_shape_of(step.model, step.state, side, row).value_or(piece).newborn;
  piece.move = {};
  side.each_tail_piece(gun, volley, row, 1, gun.tail_ticks + 1, [&](Vec2d newer, Vec2d older) {
    piece.to = newer;
    piece.beam = older - newer;
    shapes.push_back(piece);
  });
  return std::span(shapes).subspan(first);
}

}  // namespace

void wound(const Step& step, Gunner& enemy, double damage, std::uint32_t mount, std::uint32_t gun) {
  const auto announce = [&](StepEvent::Type type, double amount) {
    step.announce(type, enemy, mount, amount);
    step.scratch.events.back().gun = gun;
  };
  announce(StepEvent::Type::hit, damage);
  enemy.durability =
      std::max(enemy.durability - damage, std::min(enemy.durability, enemy.min_durability));
  if (enemy.durability > 0) return;
  enemy.gone = step.scratch.has_gone = true;
  announce(StepEvent::Type::destroyed, 0);
  step.state.totals.score += step.model.enemy_of(enemy.entry).score;
  ++step.state.totals.destroyed;
}

void hit_player(const Step& step) {
  State& state = step.state;
  Side& side = state.hostile;
  const double radius = step.model.player.radius + step.options.hit_margin;
  const bool is_safe = state.game && state.tick < state.game->safe_until;
  const bool grazes = state.game && state.game->graze_radius > 0;
  state.player_touched = false;
  const auto count_hit = [&](double damage, std::uint32_t mount) {
    ++state.totals.hits;
    state.totals.damage += damage;
    step.announce(StepEvent::Type::hit, step.player(), mount, damage);
  };
  const auto test = [&](std::uint32_t row, const std::optional<SweptShape>& shape) {
    if (!shape) return false;
    BulletTag& tag = side.tag(row);
    if (is_safe || !touch(*shape, step.player(), radius)) {
      if (grazes) graze(step, tag, *shape);
      return false;
    }
    state.player_touched = true;
    if (tag.has_hit) return true;
    tag.has_hit = true;
    count_hit(step.model.guns[tag.gun].damage, tag.mount);
    step.scratch.events.back().gun = tag.gun;
    return true;
  };
  const auto test_if_near = [&](std::uint32_t row) {
    // Most rows are here because they were born or left the field, far from the player.
    if (step.scratch.query.is_near(side.position(row), side.velocity(row))) {
      test(row, swept_shape_of(step.model, state, side, row));
    }
  };
  const SideScratch& scratch = step.scratch.hostile;
  for (const std::uint32_t row : scratch.near) test_if_near(row);
  for (std::uint32_t row = scratch.first_newborn; row < side.rows(); ++row) test_if_near(row);
  std::vector<std::uint32_t>& touched_before_bounce = step.scratch.indices;
  touched_before_bounce.clear();
  for (const auto& [row, image] : scratch.mirror_images) {
    if (test(row, step.scratch.last_shapes.emplace_back(image)))
      touched_before_bounce.push_back(row);
  }
  std::ranges::sort(touched_before_bounce);
  for (const Volley& volley : side.flights.volleys) {
    const Gun& gun = step.model.guns[volley.gun];
    if (gun.length == 0 && gun.tail_ticks == 0) continue;
    for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
      if (!side.is_live(row)) continue;
      // A laser that the player has left can hit again.
      bool touches = test(row, swept_shape_of(step.model, state, side, row)) ||
                     std::ranges::binary_search(touched_before_bounce, row);
      for (const SweptShape& piece : list_tail(step, volley, row)) {
        touches = touches || (step.scratch.query.is_near(piece.to, piece.beam) && test(row, piece));
      }
      side.tag(row).has_hit = touches;
    }
  }
  for (Gunner& enemy :
       std::span(state.gunners).subspan(1, step.model.has_bodies ? std::dynamic_extent : 0)) {
    const EnemyType& type = step.model.enemy_of(enemy.entry);
    if (type.contact_damage == 0) continue;
    const SweptShape& body = step.scratch.last_shapes.emplace_back(
        SweptShape{.id = enemy.born,
                   .to = enemy.position,
                   .move = enemy.velocity,
                   .radius = type.radius,
                   .certain = !step.model.entries[enemy.entry].depends_on_player});
    const bool touches = !is_safe && touch(body, step.player(), radius);
    state.player_touched |= touches;
    if (!std::exchange(enemy.is_touching, touches) && touches)
      count_hit(type.contact_damage, kNone);
  }
}

void hit_enemies(const Step& step) {
  State& state = step.state;
  Side& shots = state.friendly;
  if (shots.live() == 0 || state.live_enemies() == 0) return;

  std::vector<Box2d>& paths = step.scratch.enemy_paths;
  paths.clear();
  Box2d all = Box2d::around(state.gunners[1].position, state.gunners[1].position);
  for (const Gunner& enemy : std::span(state.gunners).subspan(1)) {
    paths.push_back(Box2d::around(enemy.position - enemy.velocity, enemy.position)
                        .grown(step.model.enemy_of(enemy.entry).radius));
    all = all.with(paths.back());
  }
  step.scratch.enemy_grid.fit_and_fill(paths, step.model.field.kept());

  for (std::uint32_t row = 0; row < shots.rows(); ++row) {
    if (!shots.is_live(row)) continue;
    SweptShape shot = swept_circle(step.model, state, shots, row);
    if (shots.tag(row).has_flight) {
      if (shots.is_harmless(step.model, row)) continue;
      shot = swept_shape_of(step.model, state, shots, row).value_or(shot);
    }
    const Box2d path = shot.bounds(0);
    if (!path.overlaps(all)) continue;
    const std::uint32_t mount = shots.tag(row).mount;
    std::int64_t pair_tests = 0;
    if (Gunner* enemy = enemy_met(step, shot, path, pair_tests)) {
      const std::uint32_t gun = shots.tag(row).gun;
      wound(step, *enemy, step.model.guns[gun].damage, mount, gun);
      shots.remove(row);
    }
    step.spend(pair_tests, "the pair tests of the player's shots", step.model.gun_of(mount).where);
  }
}

}  // namespace sortie::stage
