#include "command.hpp"

namespace sortie::cli {

Command sim_command();
Command preview_command();
Command tiles_command();
Command validate_command();
Command diff_command();
Command test_command();
Command sweep_command();
Command dodge_command();
Command schema_command();
Command init_command();
Command explain_command();
Command completions_command();
Command man_command();

std::span<const Command> commands() {
  static const std::vector<Command> table{
      sim_command(),    preview_command(), tiles_command(),   validate_command(),
      diff_command(),   test_command(),    sweep_command(),   dodge_command(),
      schema_command(), init_command(),    explain_command(), completions_command(),
      man_command(),
  };
  return table;
}

}  // namespace sortie::cli
