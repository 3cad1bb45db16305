#include "command.hpp"

namespace sortie::cli {

Command init_command() { return {.name = "init", .hidden = true}; }

}  // namespace sortie::cli
