#include "trace/stage/looks.hpp"

#include <fmt/core.h>

namespace sortie::stage {

LookTable::LookTable(const Model& model, std::vector<Verse> verses, bool shows_names)
    : info{.title = model.title,
           .has_bullets = true,
           .field = Area{model.field.min, model.field.size},
           .player_shoots = model.player_is_armed(),
           .shows_names = shows_names,
           .y_up = model.field.y_up,
           .pixels_per_unit = model.field.pixels_per_unit,
           .tick_rate = model.tick_rate,
           .player_radius = model.player.radius,
           .verses = std::move(verses)} {
  const Budgets& budgets = model.budgets;
  if (budgets.bullets) info.max_bullets = static_cast<std::int64_t>(budgets.bullets->max);
  if (budgets.enemies) info.max_enemies = static_cast<std::int64_t>(budgets.enemies->max);
  add_bullet_looks(model);
  if (!model.alone) add_gunner_looks(model);
}

std::string LookTable::label_of(const std::string& plain, const std::string& name,
                                std::int64_t id) const {
  return info.shows_names && !name.empty() ? fmt::format("{} ({})", name, id) : plain;
}

std::uint32_t LookTable::add(Look look) {
  info.looks.push_back(std::move(look));
  return static_cast<std::uint32_t>(info.looks.size() - 1);
}

void LookTable::add_bullet_looks(const Model& model) {
  of_gun.resize(2 * model.guns.size(), kNone);
  for (const Mount& mount : std::span(model.mounts).subspan(bullet_prefixes.size())) {
    bullet_prefixes.push_back(fmt::format("{}/{}/", model.entries[mount.entry].id, mount.order));
    const int friendly = mount.entry == kPlayerEntry ? 1 : 0;
    if (of_gun[2 * mount.gun + friendly] != kNone) continue;
    for (const std::uint32_t index : family_of(model.guns, mount.gun)) {
      if (of_gun[2 * index + friendly] != kNone) continue;
      const Gun& gun = model.guns[index];
      const BulletType& bullet = model.bullets[gun.bullet];
      const bool is_nameless = model.alone && index == 0;
      const std::string label = gun.is_in_place       ? "child"
                                : !is_nameless        ? fmt::format("gun {}", gun.id)
                                : gun.has_offspring() ? "parent"
                                                      : "";
      of_gun[2 * index + friendly] =
          add({friendly == 1 ? Role::shot : Role::bullet, bullet.shape, bullet.radius, bullet.rgb,
               model.alone && !gun.name.empty() ? gun.name : label_of(label, gun.name, gun.id),
               gun.length});
    }
  }
}

void LookTable::add_gunner_looks(const Model& model) {
  of_entry.push_back(add({.role = Role::player, .radius = model.player.radius, .label = "player"}));
  std::vector<std::uint32_t> of_enemy(model.enemies.size(), kNone);
  for (const Entry& entry : std::span(model.entries).subspan(1)) {
    std::uint32_t& look = of_enemy[entry.enemy];
    if (look == kNone) {
      const EnemyType& enemy = model.enemies[entry.enemy];
      look = add({.role = Role::enemy,
                  .radius = enemy.radius,
                  .rgb = enemy.rgb,
                  .label = label_of(fmt::format("enemy {}", enemy.id), enemy.name, enemy.id)});
    }
    of_entry.push_back(look);
  }
}

}  // namespace sortie::stage
