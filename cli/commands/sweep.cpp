#include "command.hpp"

namespace sortie::cli {

Command sweep_command() { return {.name = "sweep", .hidden = true}; }

}  // namespace sortie::cli
