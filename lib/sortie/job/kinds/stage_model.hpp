#pragma once

#include <memory>

#include "sortie/job/kind.hpp"
#include "sortie/stage/model.hpp"

namespace sortie {

/// Checks a gun, stage, table or BulletML file and sets it up as `options` say. Throws `Error` for
/// any other kind, and `InvalidInput` if the checks found an error.
std::shared_ptr<const stage::Model> open_stage_model(const Input& input, const PlayOptions& options,
                                                     Context& context);

}  // namespace sortie
