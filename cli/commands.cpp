#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {

Command sim_command();
Command record_command();
Command explore_command();
Command preview_command();
Command tiles_command();
Command validate_command();
Command diff_command();
Command test_command();
Command sweep_command();
Command dodge_command();
Command playtest_command();
Command schema_command();
Command init_command();
Command explain_command();
Command completions_command();
Command man_command();

std::unique_ptr<Job> Command::make_job(Flags& flags) const {
  std::unique_ptr<Job> job = declare(flags);
  if (can_warn) add_warning_flags(flags, job->warnings);
  return job;
}

const Command& program() {
  static const Command root{
      .name = "sortie",
      .summary = "Check a 2D game in its build: its project, data, movement, bullets and levels",
      .examples = {"sortie init gun -o gun.json", "sortie validate gun.json",
                   "sortie preview gun.json -o gun.png", "sortie sim --help"},
      .subcommands = {
          sim_command(),
          record_command(),
          explore_command(),
          preview_command(),
          tiles_command(),
          validate_command(),
          diff_command(),
          test_command(),
          sweep_command(),
          dodge_command(),
          playtest_command(),
          schema_command(),
          init_command(),
          explain_command(),
          completions_command(),
          man_command(),
      }};
  return root;
}

}  // namespace sortie::cli
