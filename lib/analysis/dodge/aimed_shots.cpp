#include "analysis/dodge/aimed_shots.hpp"

#include <algorithm>
#include <cmath>

namespace sortie::dodge {
namespace {

bool turns_as_one(const stage::Model& model, const stage::Mount& mount) {
  const stage::Gun& gun = model.guns[mount.gun];
  return mount.entry != stage::kPlayerEntry && !model.entries[mount.entry].depends_on_player &&
         !gun.pattern && gun.aim != stage::Aim::none && !gun.has_flight() && !gun.has_offspring() &&
         gun.origin_spread == Vec2d{};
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
      shot.bullets.push_back(
          {side.position(row) - shot.origin, side.velocity(row), side.acceleration(row)});
    }
    const bool is_ring =
        std::abs(std::abs(gun.lane_angle) * static_cast<double>(gun.lanes) - 360) < 1e-10;
    if (is_ring && gun.speed_spread == 0 && std::ssize(shot.bullets) == gun.bullets_a_shot())
      shot.symmetry = gun.lanes;
    if (!shot.bullets.empty()) shots.push_back(std::move(shot));
  }
  return shots;
}

bool fires_aimed_shots(const stage::Model& model) {
  return std::ranges::any_of(model.mounts,
                             [&](const stage::Mount& mount) { return turns_as_one(model, mount); });
}

}  // namespace sortie::dodge
