#include "sortie/job/dodge.hpp"

#include "command.hpp"
#include "play_flags.hpp"
#include "sortie/core/text.hpp"

namespace sortie::cli {
namespace {

DodgeJob::Seeds seeds_value(std::string_view text) {
  constexpr std::int64_t kMostSeeds = 100'000;
  constexpr std::int64_t kLargestFirstSeed = (std::int64_t{1} << 53) - kMostSeeds;
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) fail_usage("expected FIRST..LAST, not " + in_quotes(text));
  const std::int64_t first = integer_value(text.substr(0, dots), 0, kLargestFirstSeed);
  const std::int64_t last = integer_value(text.substr(dots + 2), first, first + kMostSeeds - 1);
  return {static_cast<std::uint64_t>(first), static_cast<std::uint64_t>(last)};
}

std::unique_ptr<Job> declare_dodge(Flags& flags) {
  auto job = std::make_unique<DodgeJob>();
  flags.argument("FILE", "A gun, stage or BulletML file; - is standard input", job->input);
  flags.number("--speed", "PX", "The player's step in a tick (default: the stage's, or 4)",
               job->speed, 0, 1e9);
  flags.number("--focus-speed", "PX", "The slow step (default: the stage's, or 2; at most --speed)",
               job->focus_speed, 0, 1e9);
  flags.number("--clearance", "PX", "Stay this far from every bullet (default 0)", job->clearance,
               0, 1e9);
  flags.integer("--effort", "Millions of steps of work before giving up (default 1000)",
                job->effort, 1, 1'000'000'000);
  flags.add("--seeds", "A..B", "Ask of every seed from A to B, and name those that fail",
            [&seeds = job->seeds](const std::string& text) { seeds = seeds_value(text); });
  flags.text("--witness", "FILE.csv", "Write the path found, for --player-track", job->witness);
  flags.text("--plot", "FILE.png", "Draw the path, or the moment when the last gap closes",
             job->plot);
  flags.toggle("--json", "Print the answer as JSON, with the path's clearance and a safe spot",
               job->json);
  add_play_flags(flags, job->play);
  return job;
}

}  // namespace

Command dodge_command() {
  return {"dodge",
          "Find whether the player can get through unhit",
          {"sortie init bulletml -o pattern.xml",
           "sortie dodge pattern.xml --witness path.csv --plot path.png",
           "sortie sim pattern.xml --player-track path.csv --summary",
           "sortie dodge pattern.xml --rank 1 --clearance 3 --seeds 0..9"},
          declare_dodge};
}

}  // namespace sortie::cli
