#pragma once

#include "commands/kinds/kind.hpp"
#include "load/scene/load.hpp"

namespace sortie {

/// Checks a scene and sets it up as `options` say. Throws `InvalidInput` if it has an error.
std::shared_ptr<const scene::Model> open_scene_model(const Input& input, const PlayOptions& options,
                                                     Context& context);

}  // namespace sortie
