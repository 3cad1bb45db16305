#pragma once

#include <memory>
#include <span>
#include <string>

#include "load/context.hpp"
#include "load/play_options.hpp"

namespace sortie {

struct RunOutputs;

/// The options of a job that a suite reads or sets. A job leaves out those that it lacks.
struct JobParts {
  std::string input;  ///< The file that `play` is for.
  PlayOptions* play = nullptr;
  RunOutputs* outputs = nullptr;
  bool each_gun = false;
};

/// A command's options, as a struct that derives from this.
struct Job {
  WarningRules warnings;

  virtual ~Job() = default;
  virtual Outcome run(Context& context) const = 0;
  virtual JobParts parts() { return {}; }
};

/// What a suite needs from the program's command line, whose flags the library does not know.
struct CommandLine {
  /// The `arguments` of a `command`, with each path among them taken from beside `file`.
  std::vector<std::string> (*with_paths_beside)(std::string_view file,
                                                std::span<const std::string> command,
                                                std::span<const std::string> arguments) = nullptr;
  /// Turns words, without the program's name, into their job. Throws `Error` on bad ones.
  std::unique_ptr<Job> (*parse)(std::span<const std::string> words) = nullptr;
};

/// A path that no parser will take for a flag.
inline std::string path_argument(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

/// Runs a job under its rules for warnings. A denied warning lets the job finish, and turns a yes
/// into a no.
inline Outcome run(const Job& job, Context& context) {
  context.diagnostics.follow(job.warnings);
  const Outcome outcome = job.run(context);
  return outcome == Outcome::yes && context.diagnostics.errors() > 0 ? Outcome::no : outcome;
}

}  // namespace sortie
