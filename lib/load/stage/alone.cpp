#include <map>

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
  model.difficulties = tables.difficulties;
  model.variables = tables.variables;
  model.tick_rate = tables.tick_rate;
  model.ticks = overrides.ticks.value_or(tables.guns[gun].ticks.value_or(model.ticks));
  model.seed = overrides.seed.value_or(tables.guns[gun].seed.value_or(tables.seed));
  model.bullets.push_back(read_bullet({}, {}));
  model.enemies.push_back(read_enemy({}, {}));
  const std::vector<std::uint32_t> family = family_of(tables.guns, gun);
  std::map<std::uint32_t, std::uint32_t> index_of{{kNone, kNone}};
  for (const std::uint32_t each : family) index_of.emplace(each, index_of.size() - 1);
  for (const std::uint32_t each : family) {
    Gun& own = model.guns.emplace_back(in_screen_space(tables.guns[each], tables.field));
    own.bullet = 0;
    own.widest_radius = 0;
    own.child = index_of[own.child];
    own.trail = index_of[own.trail];
  }
  model.entries.push_back({.id = "player", .angle = -90});
  model.entries.push_back({.id = "gun", .enemy = 0, .position = kAloneOrigin, .angle = 90});
  add_spawn(model, 0, kAloneEntry);
  add_mount(model, 0, kAloneEntry, 0, 1);
  return model;
}

}  // namespace sortie::stage
