#include "command.hpp"

namespace sortie::cli {

Command diff_command() { return {.name = "diff", .hidden = true}; }

}  // namespace sortie::cli
