#pragma once

#include "commands/playtest/trial.hpp"

namespace sortie {

struct PlaytestJob : Job {
  std::string input;
  PlayOptions play;
  BotOptions bot;
  std::optional<double> max_hits_per_minute;
  std::string track;
  std::optional<std::int64_t> track_run;  ///< From 1. Default: the one with the most hits.
  std::string plot;
  bool json = false;

  Outcome run(Context& context) const override;
  JobParts parts() override { return {input, &play}; }
};

}  // namespace sortie
