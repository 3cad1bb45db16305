#include "commands/explore/explore.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_explore(Flags& flags) {
  auto job = std::make_unique<ExploreJob>();
  job->command_line = {.with_paths_beside = with_paths_beside, .parse = parse_job};
  flags.argument("PROJECT", "A Godot 4 project's folder, or the scene to start from", job->project);
  flags
      .text("-o,--output", "DIR", "The folder for the suite, its inputs and its goldens",
            job->output)
      .required = true;
  flags.text("--reach", "NODE|SCENE",
             "Only find an input that brings the player there; exit 3 if none is found",
             job->reach);
  flags.integer("--effort", "Thousands of ticks to play (default 600)", job->effort, 1, 1'000'000);
  flags.integer("--seed", "Seed the search (default 0)", job->seed, 0, limits::kSeed);
  flags.text("--plot", "FILE.png", "Also draw where the player went, over the level", job->plot);
  flags.toggle("--network", "Let the game use the network", job->has_network);
  add_engine_flags(flags, job->engine, job->environment);
  add_json_flag(flags, job->json);
  add_threads_flag(flags, job->threads);
  return job;
}

}  // namespace

Command explore_command() {
  return {"explore",
          "Play a Godot game by itself, report its faults, and leave a suite that guards it",
          {"sortie explore game -o guard --effort 5", "sortie test guard/sortie.suite.json"},
          declare_explore};
}

}  // namespace sortie::cli
