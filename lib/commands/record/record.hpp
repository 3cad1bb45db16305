#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "commands/sim/sim.hpp"

namespace sortie {

struct RecordJob : Job {
  std::string scene;   ///< Or a project.
  std::string engine;  ///< Empty: look for one.
  std::vector<std::string> nodes;
  std::vector<std::string> groups;
  std::string input;
  std::int64_t ticks = 600;
  std::int64_t seed = 0;
  std::optional<double> timeout;  ///< Seconds.
  int repeat = 1;
  RunOutputs outputs;

  Outcome run(Context& context) const override;
  JobParts parts() override { return {.outputs = &outputs}; }
};

}  // namespace sortie
