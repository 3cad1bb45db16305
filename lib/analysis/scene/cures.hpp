#pragma once

#include <string>

#include "runtime/scene/model.hpp"

// Hints for faults of motion. None offers what the agent already has, so one may be empty.
namespace sortie::scene {

std::string cure_for_jitter(const Model& model, const State& state, Row row);
std::string cure_for_stuck(const Model& model, const State& state, Row row);

}  // namespace sortie::scene
