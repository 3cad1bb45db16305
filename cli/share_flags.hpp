#pragma once

#include "commands/test/shard.hpp"
#include "flags.hpp"

namespace sortie::cli {

/// `--jobs` and `--shard`, with which `test` and `sweep` share out their work.
void add_share_flags(Flags& flags, int& jobs, suite::Shard& shard);

}  // namespace sortie::cli
