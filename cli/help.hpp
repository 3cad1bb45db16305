#pragma once

#include <string>

#include "command.hpp"

namespace sortie::cli {

/// What `--help` prints. `path` is the command as typed: "sortie tiles build".
std::string help_text(const Command& command, std::string_view path, const Flags& flags);

}  // namespace sortie::cli
