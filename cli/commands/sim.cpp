#include "command.hpp"

namespace sortie::cli {

Command sim_command() { return {.name = "sim", .hidden = true}; }

}  // namespace sortie::cli
