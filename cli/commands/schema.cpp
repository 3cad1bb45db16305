#include "command.hpp"
#include "commands/reference/reference.hpp"
#include "load/kinds/kind.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_schema(Flags& flags) {
  auto job = std::make_unique<SchemaJob>();
  Flag& kind = flags.argument("KIND", "The kind of file", job->kind);
  kind.choices = kind_names();
  std::erase(kind.choices, "bulletml");
  flags.text("-o,--output", "FILE", "Write it here, not to standard output", job->output);
  return job;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print a kind's JSON Schema, for an editor to complete and check with",
          {"sortie schema stage -o schemas/stage.schema.json"},
          declare_schema};
}

}  // namespace sortie::cli
