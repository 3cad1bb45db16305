// play_patterns TICKS FILE...: runs `sortie sim FILE --rank 1 --summary` on each file in one
// process, and prints the sum of their steps.
#include <fmt/core.h>

#include "commands/sim/sim.hpp"

int main(int argc, char** argv) {
  using namespace sortie;
  std::int64_t steps = 0;
  for (int file = 2; file < argc; ++file) {
    SimJob job;
    job.input = argv[file];
    job.outputs.summary = true;
    job.play = {.ticks = std::stoi(argv[1]), .threads = 1, .margin = 32.0001, .rank = 1};
    StringWriter summary;
    StringWriter notes;
    Files files(summary);
    Diagnostics diagnostics;
    Progress progress;
    Context context{files, diagnostics, notes, progress};
    if (run(job, context) != Outcome::yes) return 1;
    const std::string_view key = "\"steps\":";
    steps += std::stoll(summary.text.substr(summary.text.find(key) + key.size()));
  }
  fmt::print("{}\n", steps);
}
