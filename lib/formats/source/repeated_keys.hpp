#pragma once

#include <span>

#include "formats/source/node.hpp"

namespace sortie {

/// Throws `Error` at the second of two members that have the same key.
void refuse_repeated_keys(std::span<const Node> members);

}  // namespace sortie
