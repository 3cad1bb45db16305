#include "commands/test/test.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_test(Flags& flags) {
  using suite::TestJob;
  auto job = std::make_unique<TestJob>();
  job->command_line = {.with_paths_beside = with_paths_beside, .parse = parse_job};
  flags.argument("SUITE", "The suite (default sortie.suite.json)", job->suite).required = false;
  flags.toggle("--update", "Write the goldens that are missing or differ", job->update);
  flags.toggle("--prune", "With --update: also remove the goldens that no case has", job->prune);
  flags.texts("--filter", "GLOB", "Run only the cases whose label, file or name matches",
              job->filters);
  add_exclude_flag(flags, "Leave out the cases whose label, file or name matches", job->excluded);
  add_shard_flag(flags, job->shard);
  add_threads_flag(flags, job->jobs);
  flags.toggle("--list", "Print the cases' labels, and run nothing", job->list);
  flags.toggle("-v,--verbose", "Show the cases that pass too", job->verbose);
  add_format_flags(flags, TestJob::kFormatNames, [&format = job->format](std::size_t index) {
    format = static_cast<TestJob::Format>(index);
  });
  flags.text("--junit", "FILE", "Also write a JUnit XML report", job->junit);
  flags.text("--report", "DIR", "Also write a page that shows expected, actual and difference",
             job->report);
  flags.text("--coverage", "FILE", "Also write which lines of GDScript the games ran, as lcov",
             job->coverage);
  return job;
}

}  // namespace

Command test_command() {
  return {.name = "test",
          .summary = "Run a suite of checks, and hold traces and pictures to their goldens",
          .examples =
              {"sortie init scene -o scene.json",
               R"(echo '{"cases": [{"files": "scene.json", "run": "sim"}]}' > sortie.suite.json)",
               "sortie test --update", "sortie test --junit junit.xml --report report"},
          .declare = declare_test};
}

}  // namespace sortie::cli
