#include "command.hpp"

namespace sortie::cli {

Command validate_command() { return {.name = "validate", .hidden = true}; }

}  // namespace sortie::cli
