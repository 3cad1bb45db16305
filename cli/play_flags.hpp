#pragma once

#include "commands/sim/sim.hpp"
#include "flags.hpp"
#include "load/play_options.hpp"

namespace sortie::cli {

/// `--kind` and `--set`.
void add_input_flags(Flags& flags, std::string& kind, std::vector<std::string>& sets);

/// The flags that every command that plays a file takes.
void add_play_flags(Flags& flags, PlayOptions& options);

/// `-o`, and the flags that say what a run gives: which rows and columns, or a hash or a summary.
void add_output_flags(Flags& flags, RunOutputs& outputs);

}  // namespace sortie::cli
