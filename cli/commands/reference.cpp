#include "commands/reference/reference.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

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

std::unique_ptr<Job> declare_init(Flags& flags) {
  auto job = std::make_unique<InitJob>();
  flags.argument("KIND", "The kind of file", job->kind).choices = kind_names();
  flags.text("-o,--output", "FILE", "Write it here, not to standard output", job->output);
  flags.toggle("--force", "Replace the file if it is there", job->force);
  return job;
}

std::unique_ptr<Job> declare_explain(Flags& flags) {
  auto job = std::make_unique<ExplainJob>();
  flags.text("CODE", "", "The word in brackets in a diagnostic; without it, all are listed",
             job->code);
  add_json_flag(flags, job->json);
  return job;
}

}  // namespace

Command schema_command() {
  return {.name = "schema",
          .summary = "Print a kind's JSON Schema, for an editor to complete and check with",
          .examples = {"sortie schema stage -o schemas/stage.schema.json"},
          .declare = declare_schema,
          .can_warn = false};
}

Command init_command() {
  return {.name = "init",
          .summary = "Print a starter file that runs",
          .examples = {"sortie init gun", "sortie init scene -o squad.json",
                       "sortie sim squad.json --summary"},
          .declare = declare_init,
          .can_warn = false};
}

Command explain_command() {
  return {.name = "explain",
          .summary = "Say why a diagnostic matters and how to fix it",
          .examples = {"sortie explain", "sortie explain unknown-key"},
          .declare = declare_explain,
          .can_warn = false};
}

}  // namespace sortie::cli
