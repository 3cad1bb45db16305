#include "commands/playtest/playtest.hpp"

#include "command.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::unique_ptr<Job> declare_playtest(Flags& flags) {
  auto job = std::make_unique<PlaytestJob>();
  flags.argument("FILE", "A gun, stage or BulletML file; - is standard input", job->input);
  flags.number("--max-hits-per-minute", "N", "Fail if a difficulty or a phase scores above this",
               job->max_hits_per_minute, 0, 1e9);
  add_verse_flag(flags, "Score only this verse or phase", job->bot.verse);
  flags.text("--plot", "FILE.png", "Draw when and where the hits fell", job->plot);
  flags.text("--track", "FILE.csv", "Save one run's path, for --player-track", job->track);
  flags.integer("--run", "The run that --track saves, from 1 (default: the one hit most)",
                job->track_run, 1, kMaxRuns);
  add_json_flag(flags, job->json);
  add_bot_flags(flags, job->bot);
  add_play_flags(flags, job->play, has_bullets);
  return job;
}

}  // namespace

Command playtest_command() {
  return {"playtest",
          "Score how hard it is, with a bot that has a person's limits",
          {"sortie init stage -o stage.json", "sortie playtest stage.json --plot hits.png",
           "sortie playtest stage.json --skill expert --shoot --max-hits-per-minute 20",
           "sortie playtest stage.json --skill novice --track worst.csv"},
          declare_playtest};
}

}  // namespace sortie::cli
