#include "command.hpp"

namespace sortie::cli {

Command dodge_command() { return {.name = "dodge", .hidden = true}; }

}  // namespace sortie::cli
