#include <fmt/core.h>

#include <algorithm>

#include "sortie/core/text.hpp"
#include "sortie/stage/load.hpp"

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

/// The ticks for which every bullet is sure to stay, at most `ticks`.
std::int64_t least_lifetime(const Gun& gun, const Field& field, Vec2d origin, std::int64_t ticks) {
  const Vec2d before = origin - field.least_kept();
  const Vec2d after = field.most_kept() - origin;
  const double room = std::min({before.x, before.y, after.x, after.y}) -
                      std::abs(gun.muzzle_distance) -
                      std::abs(gun.bullet_gap) * static_cast<double>(gun.lane_bullets - 1) / 2;
  const double speed = std::abs(gun.speed) + gun.speed_spread +
                       std::abs(gun.speed_step) * static_cast<double>(gun.burst_shots - 1);
  std::int64_t sure = 0;
  while (sure < ticks) {
    const std::int64_t tried = (sure + ticks + 1) / 2;
    const auto moves = static_cast<double>(tried - 1);
    if (moves * (speed + std::abs(gun.acceleration) * (moves + 1) / 2) < room) {
      sure = tried;
    } else {
      ticks = tried - 1;
    }
  }
  return sure;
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

void refuse_overfull(const Model& alone) {
  const Gun& gun = alone.guns.front();
  if (gun.pattern || !gun.fires()) return;
  const std::int64_t ticks =
      least_lifetime(gun, alone.field, alone.entries[kAloneEntry].position, alone.ticks);
  const std::int64_t in_last_cycle =
      std::min(gun.burst_shots, (ticks % gun.cycle() + gun.shot_interval - 1) / gun.shot_interval);
  const std::int64_t bullets =
      (ticks / gun.cycle() * gun.burst_shots + in_last_cycle) * gun.bullets_a_shot();
  if (bullets <= limits::kLiveThings) return;
  fail(rule::kLimit, gun.where,
       fmt::format("this gun would pass the limit of {} live bullets",
                   with_commas(limits::kLiveThings)),
       fmt::format("by tick {} it fires {}, and none has left the field", ticks,
                   with_commas(bullets)));
}

}  // namespace sortie::stage
