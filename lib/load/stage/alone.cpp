#include "load/stage/load.hpp"
#include "load/stage/loading.hpp"

namespace sortie::stage {
namespace {

constexpr Vec2d kAloneOrigin{192, 96};

}  // namespace

Model gun_alone(const Model& tables, std::uint32_t gun, const Overrides& overrides) {
  Model model = default_stage();
  model.title = tables.title;
  model.where = tables.guns[gun].where;
  model.alone = true;
  model.tick_rate = tables.tick_rate;
  model.ticks = overrides.ticks.value_or(tables.guns[gun].ticks.value_or(model.ticks));
  model.seed = overrides.seed.value_or(tables.guns[gun].seed.value_or(tables.seed));
  model.bullets.push_back(read_bullet({}, {}));
  model.enemies.push_back(read_enemy({}, {}));
  model.guns.push_back(in_screen_space(tables.guns[gun], tables.field));
  model.guns.back().bullet = 0;
  model.entries.push_back({.id = "player", .angle = -90});
  model.entries.push_back({.id = "gun", .enemy = 0, .position = kAloneOrigin, .angle = 90});
  add_spawn(model, 0, kAloneEntry);
  add_mount(model, 0, kAloneEntry, 0, 1);
  return model;
}

}  // namespace sortie::stage
