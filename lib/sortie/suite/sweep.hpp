#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sortie/job/job.hpp"
#include "sortie/job/play_options.hpp"
#include "sortie/preview/modes.hpp"
#include "sortie/suite/shard.hpp"
#include "sortie/suite/variants.hpp"

namespace sortie::suite {

struct SweepJob : Job {
  std::string input;
  std::string output = "-";
  PlayOptions play;
  std::vector<Axis> varied;
  std::optional<Axis> seeds;
  Shard shard;
  int jobs = 0;  ///< 0: one for each core.
  std::string sheet;
  preview::PictureOptions picture{.bare = true};

  Outcome run(Context& context) const override;
};

}  // namespace sortie::suite
