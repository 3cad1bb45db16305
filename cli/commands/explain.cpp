#include "command.hpp"

namespace sortie::cli {

Command explain_command() { return {.name = "explain", .hidden = true}; }

}  // namespace sortie::cli
