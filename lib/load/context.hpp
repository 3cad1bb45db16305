#pragma once

#include <functional>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/support/progress.hpp"

namespace sortie {

/// The exit code.
enum class Outcome { yes = 0, no = 1, failed = 2, undecided = 3 };

/// Everything that a job may touch. Results go to `files.standard_output()` or to files.
struct Context {
  Files& files;
  Diagnostics& diagnostics;  ///< Printed on standard error when the job ends.
  Writer& notes;             ///< Whole lines for standard error; `--quiet` drops them.
  Progress& progress;
  bool color = false;  ///< Standard output is a terminal that takes colour.
};

/// Runs `work`. Whatever it throws becomes a diagnostic and `Outcome::failed`.
Outcome attempt(Diagnostics& diagnostics, const std::function<Outcome()>& work);

}  // namespace sortie
