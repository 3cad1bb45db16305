#pragma once

#include "commands/job.hpp"
#include "formats/files/file_streams.hpp"

namespace sortie {

/// A context for work on the side of a job. It reads the job's files, writes none, and shows the
/// user nothing.
struct Aside {
  explicit Aside(const Files& shared) : files(shared.fork_read_only(output)) {}
  Aside(const Aside&) = delete;
  Aside& operator=(const Aside&) = delete;

  StringWriter output;  ///< Stands for standard output.
  StringWriter notes;
  Files files;
  Diagnostics diagnostics;
  Progress progress;
  Context context{files, diagnostics, notes, progress};
};

}  // namespace sortie
