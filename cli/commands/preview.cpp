#include "command.hpp"

namespace sortie::cli {

Command preview_command() { return {.name = "preview", .hidden = true}; }

}  // namespace sortie::cli
