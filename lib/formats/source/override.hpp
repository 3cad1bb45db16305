#pragma once

#include <string_view>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// `root` with one `--set PATH=VALUE` applied. VALUE is JSON if it reads as JSON, and text if not.
/// The new nodes point into the flag, so a diagnostic about them shows it.
Node with_override(Files& files, const Node& root, std::string_view assignment);

}  // namespace sortie
