#pragma once

#include "flags.hpp"
#include "sortie/job/play_options.hpp"

namespace sortie::cli {

/// The flags that `sim`, `preview`, `sweep` and `dodge` share.
void add_play_flags(Flags& flags, PlayOptions& options);

}  // namespace sortie::cli
