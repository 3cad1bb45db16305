#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sortie/dodge/dodge.hpp"
#include "sortie/job/job.hpp"
#include "sortie/job/play_options.hpp"

namespace sortie {

struct DodgeJob : Job {
  std::string input;
  PlayOptions play;
  std::optional<double> speed;
  std::optional<double> focus_speed;
  double clearance = 0;
  std::int64_t effort = dodge::kDefaultEffort;
  std::vector<std::uint64_t> seeds;  ///< Empty for the run's one seed.
  std::string witness;
  std::string plot;
  bool json = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
