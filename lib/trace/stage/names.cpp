#include "trace/stage/names.hpp"

#include <fmt/core.h>

namespace sortie::stage {
namespace {

std::string with_name(const std::string& id, const std::string& name) {
  return name.empty() ? id : fmt::format("{} \"{}\"", id, name);
}

}  // namespace

std::string gun_name(const Model& model, std::uint32_t gun) {
  const Gun& named = model.guns[gun];
  const std::string id =
      model.alone && named.id == 0 ? model.title : fmt::format("gun {}", named.id);
  return with_name(named.is_in_place ? "a child of " + id : id, named.name);
}

std::string enemy_name(const EnemyType& enemy) {
  return with_name(fmt::format("enemy {}", enemy.id), enemy.name);
}

std::string verse_name(const Verse& verse) { return with_name("verse " + verse.id, verse.name); }

}  // namespace sortie::stage
