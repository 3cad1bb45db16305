#include "commands/record/record.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_record(Flags& flags) {
  auto job = std::make_unique<RecordJob>();
  flags.argument("SCENE", "A Godot scene, or a project's folder for its main scene", job->scene);
  flags.integer("--ticks", "The last physics frame (default 600)", job->ticks, 0, limits::kTicks);
  flags
      .text("--input", "CSV",
            "Play actions, keys, the mouse and clicks, by tick,action,strength rows", job->input)
      .reads_file = true;
  flags.text("--capture", "CSV", "Play in a window yourself, and save that as a file for --input",
             job->capture);
  flags.text("--coverage", "FILE", "Write which lines of GDScript ran, as lcov", job->coverage);
  flags.texts("--nodes", "GLOB",
              "Follow the nodes with these ids (default: bodies, areas and scripted nodes)",
              job->nodes);
  flags.texts("--group", "NAME", "Follow the nodes in this group", job->groups);
  flags.integer("--seed", "Seed the game's random numbers (default 0)", job->seed, 0,
                limits::kSeed);
  flags.integer("--repeat", "Record N times, and exit 1 if they differ", job->repeat, 1, 1000);
  flags.number("--timeout", "S",
               "End the engine after this long (default: the game's time, and a minute)",
               job->timeout, 0.001, 1e7);
  add_engine_flags(flags, job->engine, job->environment);
  add_output_flags(flags, job->outputs);
  flags.text("--page", "FILE.html", "Write a page that plays the run, as -o FILE.html does",
             job->outputs.page);
  return job;
}

}  // namespace

Command record_command() {
  return {"record",
          "Play a scene in the real Godot, without a window, to a CSV trace",
          {"sortie record game/yard.tscn --ticks 300 --input game/checks/walk.csv -o yard.csv",
           "sortie record game --group enemies --repeat 2 -o main.csv --plot main.png"},
          declare_record};
}

}  // namespace sortie::cli
