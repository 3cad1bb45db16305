#pragma once

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/support/status.hpp"

namespace sortie {

/// A step's failure in words, at the line to blame. `files` is what the model was loaded through.
Diagnostic diagnose(const Failure& failure, const Files& files);

/// Throws `Error` unless a world's step went well.
template <class World>
void require_ok(Status status, const World& world, const Files& files) {
  if (status != Status::ok) throw Error(diagnose(world.failure(), files));
}

}  // namespace sortie
