#pragma once

#include "load/kinds/kind.hpp"

// What `validate` does with a file beyond loading it. Both report to `context.diagnostics`.

namespace sortie {

/// Looks for unknown tiles, terrain seams, missing pictures and a stale visual layer.
void check_level(const Input& input, Context& context);

/// Checks a file that can be played, and plays it. A stage is played on each difficulty, with the
/// player firing and holding fire.
void rehearse(const Input& input, Context& context);

}  // namespace sortie
