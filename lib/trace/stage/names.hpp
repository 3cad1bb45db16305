#pragma once

#include <string>

#include "runtime/stage/model.hpp"

// What reports call the things of a stage: the id, and then the name that the file gives.

namespace sortie::stage {

/// `gun 3 "spiral"`. A gun or a pattern that has no id goes by its file.
std::string gun_name(const Model& model, std::uint32_t gun);

std::string enemy_name(const EnemyType& enemy);

std::string verse_name(const Verse& verse);

}  // namespace sortie::stage
