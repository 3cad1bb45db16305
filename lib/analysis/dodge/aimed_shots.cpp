#include "analysis/dodge/aimed_shots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sortie::dodge {
namespace {

/// Whether a gun's bullets keep to the same course from the gun, whichever way they are fired.
bool flies_alike_every_way(const stage::Gun& gun) {
  const bool has_own_speed = gun.speed != 0 || gun.speed_spread != 0 || gun.speed_step != 0 ||
                             gun.layer_step != 0 || gun.acceleration != 0 || gun.min_speed ||
                             gun.max_speed;
  return gun.homing_speed == 0 && gun.gravity == Vec2d{} && gun.bounces == 0 &&
         !(gun.attached && has_own_speed);
}

bool turns_as_one(const stage::Model& model, const stage::Mount& mount) {
  const stage::Gun& gun = model.guns[mount.gun];
  return mount.entry != stage::kPlayerEntry && !model.entries[mount.entry].depends_on_player &&
         !gun.pattern && gun.aims() && !gun.has_offspring() && !gun.formulas && !gun.has_course() &&
         gun.origin_spread == Vec2d{} &&
         (flies_alike_every_way(gun) || (gun.length > 0 && gun.warn_ticks == 0));
}

/// The later shots of a burst that aims once keep a bearing that was taken earlier.
bool took_bearing(const stage::State& state, const stage::Gun& gun, std::uint32_t mount) {
  if (gun.aim == stage::Aim::shot) return true;
  const auto armed = std::ranges::find(state.guns, mount, &stage::ArmedGun::mount);
  return armed != state.guns.end() && armed->shot == 1 % gun.burst_shots;
}

}  // namespace

std::vector<AimedShot> aimed_shots(const stage::World& world) {
  const stage::Model& model = world.model();
  const stage::State& state = world.state();
  const stage::Side& side = state.hostile;
  std::uint32_t first_newborn = side.rows();
  while (first_newborn > 0 && side.tag(first_newborn - 1).born >= state.created_before_step)
    --first_newborn;

  std::vector<AimedShot> shots;
  for (const StepEvent& event : world.events()) {
    if (event.type != StepEvent::Type::fired || !turns_as_one(model, model.mounts[event.source]))
      continue;
    const stage::Gun& gun = model.guns[event.gun];
    if (!took_bearing(state, gun, event.source)) continue;
    AimedShot shot{event.position, degrees_of(world.player() - event.position),
                   model.bullet_radius(event.gun)};
    for (std::uint32_t row = first_newborn; row < side.rows(); ++row) {
      if (!side.is_live(row) || side.tag(row).mount != event.source) continue;
      const Vec2d offset = side.position(row) - shot.origin;
      if (gun.has_flight()) {
        shot.flown.push_back({side.tag(row).born, offset});
      } else {
        shot.bullets.push_back({offset, side.velocity(row), side.acceleration(row)});
      }
    }
    shot.is_attached = gun.attached;
    shot.is_only_a_birth = !flies_alike_every_way(gun);
    const std::int64_t fired = std::ssize(shot.bullets) + std::ssize(shot.flown);
    const bool is_ring =
        std::abs(std::abs(gun.lane_angle) * static_cast<double>(gun.lanes) - 360) < 1e-10;
    if (is_ring && gun.speed_spread == 0 && fired == gun.bullets_a_shot())
      shot.symmetry = gun.lanes;
    if (fired > 0) shots.push_back(std::move(shot));
  }
  return shots;
}

std::vector<SweptShape> flown_shapes(const stage::World& world, std::span<const SweptShape> step) {
  const stage::Model& model = world.model();
  const stage::Side& side = world.state().hostile;
  std::vector<SweptShape> swept_shapes;
  for (const stage::Volley& volley : side.flights.volleys) {
    for (std::uint32_t row = volley.first_row; row < volley.first_row + volley.count; ++row) {
      if (!side.is_live(row) || !turns_as_one(model, model.mounts[side.tag(row).mount])) continue;
      const SweptShape harmless{.id = side.tag(row).born,
                                .to = side.position(row),
                                .radius = -std::numeric_limits<double>::infinity()};
      swept_shapes.push_back(swept_shape_of(model, world.state(), side, row).value_or(harmless));
    }
  }
  std::ranges::copy_if(step, std::back_inserter(swept_shapes),
                       [](const SweptShape& sweep) { return sweep.gone && !sweep.certain; });
  std::ranges::sort(swept_shapes, {}, &SweptShape::id);
  return swept_shapes;
}

bool fires_aimed_shots(const stage::Model& model) {
  return std::ranges::any_of(model.mounts,
                             [&](const stage::Mount& mount) { return turns_as_one(model, mount); });
}

}  // namespace sortie::dodge
