#pragma once

#include <span>

#include "runtime/scene/model.hpp"

namespace sortie::scene {

/// Whether every condition holds for one row.
bool all_hold(std::span<const Condition> conditions, const Model& model, const State& state,
              Row row);

}  // namespace sortie::scene
