#include "command.hpp"

namespace sortie::cli {

Command tiles_command() { return {.name = "tiles", .hidden = true}; }

}  // namespace sortie::cli
