#pragma once

#include <memory>

#include "load/kinds/kind.hpp"
#include "load/play_options.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/stage/model.hpp"

// From a file that has been read to the model that a world plays. The `open_` functions throw
// `InvalidInput` if the checks found an error.

namespace sortie {

/// Reports what is wrong with a scene, and goes on.
std::shared_ptr<const scene::Model> load_scene_file(const Input& input, const PlayOptions& options,
                                                    Context& context);
std::shared_ptr<const scene::Model> open_scene_model(const Input& input, const PlayOptions& options,
                                                     Context& context);

/// Checks every difficulty of a gun, stage, table or BulletML file, and gives their names: one
/// that is empty, if the file has none.
std::vector<std::string> check_each_difficulty(const Input& input, Context& context);

/// The difficulties that a file of any kind lists.
std::vector<std::string> difficulties_of(const Input& input, Context& context);

/// Sets up one difficulty of such a file as `options` say. Throws `Error` for any other kind.
std::shared_ptr<const stage::Model> open_stage_model(const Input& input, const PlayOptions& options,
                                                     Context& context);

/// For `--each-gun`: each gun of a file, set up to play alone. Throws `Error` if it has none.
std::vector<std::shared_ptr<const stage::Model>> open_each_gun(const std::string& path,
                                                               const PlayOptions& options,
                                                               Context& context);

}  // namespace sortie
