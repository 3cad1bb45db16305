#include "commands/dodge/dodge.hpp"

#include <algorithm>

#include "command.hpp"
#include "commands/sweep/variants.hpp"
#include "formats/source/text.hpp"
#include "shared_flags.hpp"

namespace sortie::cli {
namespace {

std::vector<std::uint64_t> seeds_value(std::string_view text) {
  const suite::Axis axis = suite::parse_seeds(text);
  std::vector<std::uint64_t> seeds(axis.values.size());
  std::transform(axis.values.begin(), axis.values.end(), seeds.begin(),
                 [](const std::string& seed) { return parse_integer(seed).value(); });
  return seeds;
}

std::unique_ptr<Job> declare_dodge(Flags& flags) {
  auto job = std::make_unique<DodgeJob>();
  flags.argument("FILE", "A gun, stage or BulletML file; - is standard input", job->input);
  add_speed_flags(flags, job->speeds);
  add_verse_flag(flags, "Ask of one verse or phase: no hit before it counts", job->verse);
  flags.number("--clearance", "PX", "Stay this far from every bullet (default 0)", job->clearance,
               0, 1e9);
  flags.integer("--effort", "Millions of steps of work before giving up (default 1000)",
                job->effort, 1, 1'000'000'000);
  flags.add("--seeds", "A..B", "Ask of each of these seeds, and name those that fail",
            [&seeds = job->seeds](const std::string& text) { seeds = seeds_value(text); });
  flags.text("--track,--witness", "FILE.csv", "Save the path found, for --player-track",
             job->track);
  flags.text("--plot", "FILE.png", "Draw the path, or the moment when the last gap closes",
             job->plot);
  add_json_flag(flags, job->json);
  add_play_flags(flags, job->play, has_bullets);
  return job;
}

}  // namespace

Command dodge_command() {
  return {"dodge",
          "Find whether the player can get through unhit",
          {"sortie init bulletml -o pattern.xml",
           "sortie dodge pattern.xml --track path.csv --plot path.png",
           "sortie sim pattern.xml --player-track path.csv --summary",
           "sortie dodge pattern.xml --rank 1 --clearance 3 --seeds 0..9"},
          declare_dodge};
}

}  // namespace sortie::cli
