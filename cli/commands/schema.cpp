#include "command.hpp"

namespace sortie::cli {

Command schema_command() { return {.name = "schema", .hidden = true}; }

}  // namespace sortie::cli
