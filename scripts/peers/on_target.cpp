// Plays a file with one of Highway's instruction sets, on one thread.
//   on_target            lists the sets that this build and CPU have, the widest first
//   on_target SET FILE   prints what `sortie sim --hash` would

#include <fmt/core.h>
#include <hwy/highway.h>

#include <array>

#include "commands/open_run.hpp"
#include "trace/state_hash.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  bool is_chosen = false;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (arguments.empty()) fmt::print("{}\n", hwy::TargetName(target));
    if (arguments.size() == 2 && arguments[0] == hwy::TargetName(target)) {
      hwy::SetSupportedTargetsForTest(target);
      is_chosen = true;
    }
  }
  if (!is_chosen) return arguments.empty() ? 0 : 2;

  sortie::StringWriter unused;
  sortie::Files files(unused);
  sortie::Diagnostics diagnostics;
  sortie::Progress progress;
  sortie::Context context{files, diagnostics, unused, progress};
  const auto run = sortie::open_run(arguments[1], {.threads = 1}, context);
  sortie::StateHash hash;
  const std::array<sortie::FrameSink*, 1> sinks{&hash};
  sortie::play(*run, sinks, progress);
  fmt::print("{:016x}\n", hash.value());
}
