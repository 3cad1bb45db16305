#pragma once

#include <string>

#include "formats/source/source.hpp"

namespace sortie {

/// The source's bytes with spaces in place of comments and trailing commas, so that everything
/// else keeps its offset. Throws `Error` at a comment that is never closed.
std::string as_strict_json(const Source& source);

}  // namespace sortie
