#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "analysis/dodge/dodge.hpp"
#include "commands/dodge/player.hpp"
#include "commands/job.hpp"
#include "load/play_options.hpp"

namespace sortie {

struct DodgeJob : Job {
  std::string input;
  PlayOptions play;
  PlayerSpeeds speeds;
  std::optional<std::string> verse;
  double clearance = 0;
  std::int64_t effort = dodge::kDefaultEffort;
  std::vector<std::uint64_t> seeds;  ///< Empty for the run's one seed.
  std::string track;
  std::string plot;
  bool json = false;

  Outcome run(Context& context) const override;
  JobParts parts() override { return {input, &play}; }
};

}  // namespace sortie
