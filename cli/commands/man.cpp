#include "command.hpp"

namespace sortie::cli {

Command man_command() { return {.name = "man", .hidden = true}; }

}  // namespace sortie::cli
