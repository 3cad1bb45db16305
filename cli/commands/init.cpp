#include "command.hpp"
#include "commands/reference/reference.hpp"
#include "load/kinds/kind.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_init(Flags& flags) {
  auto job = std::make_unique<InitJob>();
  flags.argument("KIND", "The kind of file", job->kind).choices = kind_names();
  flags.text("-o,--output", "FILE", "Write it here, not to standard output", job->output);
  flags.toggle("--force", "Replace the file if it is there", job->force);
  return job;
}

}  // namespace

Command init_command() {
  return {"init",
          "Print a starter file that runs",
          {"sortie init gun", "sortie init scene -o squad.json", "sortie sim squad.json --summary"},
          declare_init};
}

}  // namespace sortie::cli
