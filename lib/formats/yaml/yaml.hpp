#pragma once

#include <span>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// The documents of a YAML 1.2 file, typed by the core schema, with aliases and `<<` merges filled
/// in. Empty documents are left out, and a file that has no other gives one null. Throws `Error` at
/// the first syntax error or repeated key, or past a limit.
std::span<const Node> parse_yaml(Files& files, const Source& source);

}  // namespace sortie
