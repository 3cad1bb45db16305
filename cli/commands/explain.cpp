#include "command.hpp"
#include "commands/reference/reference.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_explain(Flags& flags) {
  auto job = std::make_unique<ExplainJob>();
  flags.text("CODE", "", "The word in brackets in a diagnostic; without it, all are listed",
             job->code);
  return job;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "Say why a diagnostic matters and how to fix it",
          {"sortie explain", "sortie explain unknown-key"},
          declare_explain};
}

}  // namespace sortie::cli
