#include "commands/sim/sim.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_sim(Flags& flags) {
  auto job = std::make_unique<SimJob>();
  flags.argument("FILE", "A scene, gun, stage, BulletML file or trace; - is standard input",
                 job->input);
  add_output_flags(flags, job->outputs);
  add_verse_flag(flags, "Give only the ticks of this verse or phase", job->outputs.verse);
  flags.toggle("--each-gun", "Play every gun of a stage or table alone, into the folder -o",
               job->each_gun);
  add_tick_rate_flag(flags, job->play);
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
