#pragma once

#include <memory>
#include <string>
#include <vector>

#include "trace/run.hpp"

namespace sortie::preview {

/// A view of `whole` with only the things whose ids match one of `globs`. Plays a copy first, and
/// throws `Error` for a glob that matches nothing.
std::unique_ptr<Run> select_ids(std::unique_ptr<Run> whole, const std::vector<std::string>& globs,
                                Progress& progress);

}  // namespace sortie::preview
