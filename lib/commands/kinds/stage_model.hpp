#pragma once

#include <memory>

#include "commands/kinds/kind.hpp"
#include "load/stage/load.hpp"
#include "runtime/stage/model.hpp"

namespace sortie {

/// Checks a gun, stage, table or BulletML file and sets it up as `options` say. Throws `Error` for
/// any other kind, and `InvalidInput` if the checks found an error.
std::shared_ptr<const stage::Model> open_stage_model(const Input& input, const PlayOptions& options,
                                                     Context& context);

// The columns of `Kind` that those four share.
void check_shooter_file(const Input& input, Context& context);

/// Checks it, and plays each difficulty with the player firing and holding fire.
void rehearse_shooter_file(const Input& input, Context& context);

stage::Model load_shooter_file(const Input& input, const stage::Overrides& overrides,
                               Context& context);
std::unique_ptr<Run> open_shooter_file(const Input& input, const PlayOptions& options,
                                       Context& context);
std::vector<OfferedGun> guns_in(const Input& input, const PlayOptions& options, Context& context);

}  // namespace sortie
