#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "commands/sim/sim.hpp"

namespace sortie {

namespace record {
class ScriptCoverage;
}

struct RecordJob : Job {
  static constexpr std::int64_t kDefaultTicks = 600;

  std::string scene;   ///< Or a project.
  std::string engine;  ///< Empty: look for one.
  std::vector<std::string> nodes;
  std::vector<std::string> groups;
  std::string input;
  std::string capture;
  std::string coverage;
  record::ScriptCoverage* coverage_sink = nullptr;  ///< Gathers the coverage of a suite.
  std::vector<std::string> environment;
  std::optional<std::int64_t> ticks;  ///< A capture's default is until its window is closed.
  std::int64_t seed = 0;
  std::optional<double> timeout;  ///< Seconds.
  int repeat = 1;
  RunOutputs outputs;

  Outcome run(Context& context) const override;
  JobParts parts() override { return {.outputs = &outputs}; }
};

}  // namespace sortie
