#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "analysis/progress.hpp"
#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

/// The exit code.
enum class Outcome { yes = 0, no = 1, failed = 2, undecided = 3 };

/// All that a job may touch. Results go to `files.standard_output()` or to files.
struct Context {
  Files& files;
  Diagnostics& diagnostics;  ///< Printed on standard error when the job ends.
  Writer& notes;             ///< Whole lines for standard error; `--quiet` drops them.
  Progress& progress;
  bool color = false;  ///< Standard output is a terminal that takes colour.
};

/// A command's options, as a struct that derives from this.
struct Job {
  virtual ~Job() = default;
  virtual Outcome run(Context& context) const = 0;
};

/// Turns a command line, without the program's name, into its job. Throws `Error` on a bad one.
using JobParser = std::function<std::unique_ptr<Job>(std::span<const std::string>)>;

/// Runs `work`. Whatever it throws becomes a diagnostic and `Outcome::failed`.
Outcome attempt(Diagnostics& diagnostics, const std::function<Outcome()>& work);

inline Outcome run(const Job& job, Context& context) {
  return attempt(context.diagnostics, [&] { return job.run(context); });
}

}  // namespace sortie
