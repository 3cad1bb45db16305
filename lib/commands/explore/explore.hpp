#pragma once

#include <string>
#include <vector>

#include "commands/job.hpp"

namespace sortie {

struct ExploreJob : Job {
  CommandLine command_line;
  std::string project;  ///< Its folder, or a scene to start from in place of the main one.
  std::string output;   ///< The folder for the suite.
  std::string reach;    ///< A node or a scene. Empty asks for a suite.
  std::string plot;
  std::string engine;
  std::vector<std::string> environment;
  std::int64_t effort = 600;  ///< Thousands of ticks.
  std::uint64_t seed = 0;
  int threads = 0;
  bool has_network = false;
  bool json = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
