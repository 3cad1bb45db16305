#include "command.hpp"

namespace sortie::cli {

Command test_command() { return {.name = "test", .hidden = true}; }

}  // namespace sortie::cli
