#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sortie/dodge/dodge.hpp"
#include "sortie/job/job.hpp"
#include "sortie/job/play_options.hpp"

namespace sortie {

struct DodgeJob : Job {
  struct Seeds {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
  };

  std::string input;
  PlayOptions play;
  std::optional<double> speed;
  std::optional<double> focus_speed;
  double clearance = 0;
  std::int64_t effort = dodge::kDefaultEffort;
  std::optional<Seeds> seeds;
  std::string witness;
  std::string plot;
  bool json = false;

  Outcome run(Context& context) const override;
};

}  // namespace sortie
