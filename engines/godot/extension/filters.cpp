#include "filters.hpp"

namespace sortie::godot {
namespace {

std::nullopt_t refuse(Instance& caller, const std::string& reason) {
  caller.refuse(reason);
  return std::nullopt;
}

sortie_zone zone_of_rect(const Variant& given) {
  const Variant rect = Variant::construct(kRect2, {given}).call("abs");
  const Vector2 corner = rect.at("position").vector();
  const Vector2 size = rect.at("size").vector();
  return {corner.x, corner.y, size.x, size.y, 0};
}

}  // namespace

std::optional<int> whose_from(Instance& caller, const Variant& role) {
  const std::string name = role.text();
  if (name == "bullet") return SORTIE_ENEMY_BULLETS;
  if (name == "shot") return SORTIE_PLAYER_BULLETS;
  if (name == "any") return SORTIE_ALL_BULLETS;
  return refuse(caller, R"(the role must be "bullet", "shot" or "any")");
}

std::optional<Filter> filter_from(Instance& caller, const Variant& dictionary) {
  Filter filter;
  std::optional<double> radius;
  for (const std::string& key : dictionary.call("keys").texts()) {
    const Variant value = dictionary.at(key);
    if (key == "role") {
      const std::optional<int> whose = whose_from(caller, value);
      if (!whose) return {};
      filter.whose = *whose;
    } else if (key == "gun") {
      filter.gun = value.text();
    } else if (key == "radius" && value.converts_to(kFloat)) {
      radius = value.number();
    } else if (key == "rect" && value.converts_to(kRect2) && !filter.zone) {
      filter.zone = zone_of_rect(value);
    } else if (key == "center" && value.converts_to(kVector2) && !filter.zone) {
      filter.zone = {value.vector().x, value.vector().y, 0, 0, 0};
    } else {
      return refuse(caller, "the key \"" + key +
                                "\" does not fit here\n      = give role, gun, a float radius, "
                                "and a Vector2 center or a Rect2 rect");
    }
  }
  if (radius && !filter.zone) return refuse(caller, "a radius needs a center or a rect");
  if (filter.zone) filter.zone->radius = radius.value_or(0);
  return filter;
}

std::optional<std::vector<sortie_zone>> walls_from(Instance& caller, const Variant& array) {
  std::vector<sortie_zone> walls(array.call("size").integer());
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Variant item = array.at(index);
    const std::optional<Filter> filter = item.converts_to(kRect2)
                                             ? Filter{.zone = zone_of_rect(item)}
                                         : item.type() == kDictionary ? filter_from(caller, item)
                                                                      : Filter();
    if (!filter) return {};
    if (!filter->zone || item.call("has", {"role"}).boolean() || !filter->gun.empty())
      return refuse(caller, "a wall is a Rect2, or a dictionary of center or rect, and radius");
    walls[index] = *filter->zone;
  }
  return walls;
}

}  // namespace sortie::godot
