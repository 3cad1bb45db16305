#pragma once

#include <sortie/sortie.h>

#include "classes.hpp"

// A script's dictionaries and shapes, as the C API takes them. `caller` hears of a bad one.
namespace sortie::godot {

/// Which bullets a call is about.
struct Filter {
  int whose = SORTIE_ENEMY_BULLETS;
  std::optional<sortie_zone> zone;
  std::string gun;
};

/// From a dictionary of `role`, `gun`, and either `rect` or `center`, with `radius`.
std::optional<Filter> filter_from(Instance& caller, const Variant& dictionary);
/// From "bullet", "shot" or "any".
std::optional<int> whose_from(Instance& caller, const Variant& role);
/// From an array, each of whose items is a Rect2 or a dictionary as above.
std::optional<std::vector<sortie_zone>> walls_from(Instance& caller, const Variant& array);

}  // namespace sortie::godot
