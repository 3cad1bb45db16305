#pragma once

#include <functional>
#include <memory>

#include "load/kinds/kind.hpp"
#include "load/play_options.hpp"
#include "trace/run.hpp"

namespace sortie {

/// Checks a file that can be played, and gives its run at tick 0. Throws `InvalidInput` if the
/// checks found an error.
std::unique_ptr<Run> open_run(const Input& input, const PlayOptions& options, Context& context);
std::unique_ptr<Run> open_run(const std::string& path, const PlayOptions& options,
                              Context& context);

/// One gun of a table, set up to play alone.
struct OfferedGun {
  std::string id;
  std::function<std::unique_ptr<Run>()> open;  ///< For any thread. Throws `Error`.
};

/// For `--each-gun`: checks a file and gives its guns. Throws if it has none.
std::vector<OfferedGun> guns_offered(const std::string& path, const PlayOptions& options,
                                     Context& context);

}  // namespace sortie
