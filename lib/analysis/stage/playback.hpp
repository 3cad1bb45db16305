#pragma once

#include <memory>
#include <span>

#include "analysis/trace/playback.hpp"
#include "runtime/bullets/model.hpp"

namespace sortie::stage {

/// `model` at tick 0, as the commands see it. While `path` lasts, which is borrowed and starts at
/// tick 0, the player follows it.
std::unique_ptr<Playback> make_playback(std::shared_ptr<const Model> model,
                                        std::span<const Vec2d> path = {});

}  // namespace sortie::stage
