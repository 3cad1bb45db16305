#pragma once

#include "commands/play_options.hpp"
#include "flags.hpp"

namespace sortie::cli {

/// `--kind` and `--set`.
void add_input_flags(Flags& flags, std::string& kind, std::vector<std::string>& sets);

/// The flags that `sim`, `preview`, `sweep` and `dodge` share.
void add_play_flags(Flags& flags, PlayOptions& options);

}  // namespace sortie::cli
