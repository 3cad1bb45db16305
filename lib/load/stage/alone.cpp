#include "load/stage/load.hpp"

namespace sortie::stage {
namespace {

constexpr Vec2d kAloneOrigin{192, 96};

/// The gun that draws the same picture on a field in pixels with y down.
Gun in_screen_space(Gun gun, const Field& field) {
  for (double* length : {&gun.speed, &gun.speed_spread, &gun.speed_step, &gun.acceleration,
                         &gun.bullet_gap, &gun.muzzle_distance}) {
    *length *= field.pixels_per_unit;
  }
  if (!field.y_up) return gun;
  for (double* handed :
       {&gun.angle, &gun.lane_angle, &gun.bullet_angle, &gun.bullet_gap, &gun.sweep_speed}) {
    *handed = -*handed;
  }
  return gun;
}

}  // namespace

Model gun_alone(const Model& tables, std::uint32_t gun, const Overrides& overrides) {
  Model model{.title = tables.title, .alone = true, .tick_rate = tables.tick_rate};
  model.ticks = overrides.ticks.value_or(tables.guns[gun].ticks.value_or(model.ticks));
  model.seed = overrides.seed.value_or(tables.guns[gun].seed.value_or(tables.seed));
  model.bullets.resize(1);
  model.enemies.resize(1);
  model.guns.push_back(in_screen_space(tables.guns[gun], tables.field));
  model.guns.back().bullet = 0;
  model.entries.push_back({.id = "player", .angle = -90});
  model.entries.push_back({.id = "gun", .enemy = 0, .position = kAloneOrigin});
  model.events.push_back({.type = Event::Type::spawn, .entry = kAloneEntry});
  add_mount(model, 0, kAloneEntry, 0, 1);
  return model;
}

}  // namespace sortie::stage
