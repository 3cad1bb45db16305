#include "command.hpp"

namespace sortie::cli {

Command completions_command() { return {.name = "completions", .hidden = true}; }

}  // namespace sortie::cli
