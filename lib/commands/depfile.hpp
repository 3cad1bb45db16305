#pragma once

#include <string>

#include "formats/files/files.hpp"

namespace sortie {

/// A Make rule, which Ninja and CMake read too: the files that a job wrote depend on those that it
/// read. If it wrote none, as a check does, the target is `depfile` itself, which can then serve as
/// the check's stamp. Throws `Error` for a name that the format cannot hold.
std::string depfile_text(const Files& files, const std::string& depfile, Writer& notes);

}  // namespace sortie
