#pragma once

#include <memory>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/bulletml/program.hpp"

namespace sortie::bulletml {

/// Whether the bytes look like BulletML, as opposed to some other XML.
bool is_bulletml(const Source& source);

/// A file, checked and compiled for one `$rank`.
struct Pattern {
  std::shared_ptr<const Program> program;  ///< Null if there was an error.
  Diagnostics diagnostics;                 ///< None depends on the rank.
};

/// The file is parsed once a job, and compiled once for each rank.
const Pattern& compile(const Source& source, double rank, Files& files);

}  // namespace sortie::bulletml
