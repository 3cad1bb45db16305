#include "commands/sweep/sweep.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_sweep(Flags& flags) {
  auto job = std::make_unique<suite::SweepJob>();
  flags.argument("FILE", "A scene, gun, stage or BulletML file; - is standard input", job->input);
  flags
      .add("--vary", "PATH=VALUES", "A field, as for --set, and its values: 1,2,3 or 0..1:0.1",
           [&varied = job->varied](const std::string& text) {
             varied.push_back(suite::parse_axis(text));
           })
      .repeatable = true;
  flags.add("--seeds", "A..B", "Run each combination with each of these seeds",
            [&seeds = job->seeds](const std::string& text) { seeds = suite::parse_seeds(text); });
  flags.text("-o,--output", "FILE", "Where the table goes (default: standard output)", job->output);
  flags.text("--sheet", "FILE.png", "Also draw the variants side by side", job->sheet);
  flags.integer("--tick",
                "The tick that the sheet shows (default: the most bullets, or a scene's paths)",
                job->picture.tick, 0, limits::kTicks);
  add_scale_flag(flags, job->picture.scale);
  add_verse_flag(flags, "Count and draw only the ticks of this verse or phase", job->bot.verse);
  add_json_flag(flags, job->json);
  flags.toggle("--playtest", "Add how hard each variant is, as playtest scores it", job->playtests);
  const std::size_t first_bot_flag = flags.all().size();
  add_bot_flags(flags, job->bot);
  flags.note_given(first_bot_flag, job->bot_flag);
  add_shard_flag(flags, job->shard);
  add_play_flags(flags, job->play);
  return job;
}

}  // namespace

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Play every combination of some values, and tabulate the results",
          .examples = {"sortie init gun -o gun.json",
                       "sortie sweep gun.json --vary bulletSpeedDefault=1..3:0.5 --seeds 0..2",
                       "sortie sweep gun.json --vary bulletSpeedDefault=1,2,4 -o speeds.csv "
                       "--sheet speeds.png"},
          .declare = declare_sweep};
}

}  // namespace sortie::cli
