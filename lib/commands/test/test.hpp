#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "commands/job.hpp"
#include "commands/test/shard.hpp"

namespace sortie::suite {

struct TestJob : Job {
  enum class Format { text, github, markdown, json };
  static constexpr std::array<std::string_view, 4> kFormatNames{"text", "github", "markdown",
                                                                "json"};
  static constexpr std::string_view kDefaultSuite = "sortie.suite.json";

  CommandLine command_line;
  std::string suite{kDefaultSuite};
  std::vector<std::string> filters;   ///< A case runs if any matches, or there are none.
  std::vector<std::string> excluded;  ///< A case is left out if any of these globs matches.
  Shard shard;
  int jobs = 0;  ///< 0: one for each core.
  bool update = false;
  bool prune = false;
  bool list = false;
  bool verbose = false;
  Format format = Format::text;
  std::string junit;
  std::string report;
  std::string coverage;

  Outcome run(Context& context) const override;
};

}  // namespace sortie::suite
