#include "commands/sim/sim.hpp"

#include "command.hpp"
#include "play_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_sim(Flags& flags) {
  auto job = std::make_unique<SimJob>();
  flags.argument("FILE", "A scene, gun, stage or BulletML file; - is standard input", job->input);
  flags.text("-o,--output", "FILE", "Write the trace here, not to standard output", job->output);
  flags.integer("--every", "Keep every Nth tick, and the last", job->trace.every, 1,
                limits::kTicks);
  flags.comma_list("--only", "ID,...", "Keep these ids; globs work", job->trace.only);
  flags.comma_list("--columns", "NAME,...",
                   "Exactly these columns, with extras such as speed, kind and slot_x",
                   job->trace.columns);
  flags.integer("--precision", "Decimals, 0 to 9 (default 4)", job->trace.precision, 0, 9);
  flags.toggle("--hash", "Print a hash of the whole run in place of the trace", job->hash);
  flags.toggle("--summary", "Print the run's figures as JSON in place of the trace", job->summary);
  flags.text("--plot", "FILE.png", "Also draw the paths", job->plot);
  flags.toggle("--each-gun", "Play every gun of a stage or table alone, into the folder -o",
               job->each_gun);
  add_play_flags(flags, job->play);
  return job;
}

}  // namespace

Command sim_command() {
  return {"sim",
          "Run a scene, gun, stage or BulletML file to a CSV trace",
          {"sortie init scene -o scene.json", "sortie sim scene.json -o trace.csv --plot paths.png",
           "sortie sim scene.json --every 100 --columns tick,id,speed",
           "sortie init gun | sortie sim - --set shotWays=9 --summary"},
          declare_sim};
}

}  // namespace sortie::cli
