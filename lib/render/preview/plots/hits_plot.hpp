#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "runtime/trace/run_info.hpp"

namespace sortie::preview {

/// The hits of all the runs of a playtest.
struct HitRecord {
  struct Hit {
    std::int64_t tick = 0;
    Vec2d place;
    std::size_t culprit = 0;
  };
  struct Culprit {
    std::string name;
    std::int64_t hits = 0;
    std::optional<std::uint32_t> look;  ///< Index into `RunInfo::looks`, which gives its colour.
  };
  struct VerseRate {
    Verse verse;
    double hits_per_minute = 0;
    std::int64_t end = 0;  ///< The verse's last tick.
  };

  std::int64_t runs = 0;
  std::int64_t ticks = 0;
  Vec2d start;         ///< The player's.
  std::string detail;  ///< For beside the title.
  std::vector<Hit> hits;
  std::vector<Culprit> culprits;  ///< The most hits first.
  std::vector<VerseRate> verses;
};

/// Hits over time, by verse, beside where on the field they fell.
canvas::Image hits_plot(RunInfo info, const HitRecord& record);

}  // namespace sortie::preview
