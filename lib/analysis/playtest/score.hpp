#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/playtest/attempt.hpp"

namespace sortie::playtest {

struct Interval {
  double low = 0;
  double high = 0;
};

/// How hard a whole model is, or one verse.
struct Score {
  std::int64_t hits = 0;
  double hits_per_minute = 0;
  std::optional<Interval> interval;  ///< The 95% confidence interval; none for one run.
  double clear_rate = 1;             ///< The share of runs with no hit.
};

/// One run's part in a score.
struct Exposure {
  std::int64_t hits = 0;
  double minutes = 0;
};

Score score_of(std::span<const Exposure> runs);

struct VerseScore {
  Verse verse;  ///< `verse.tick` is the mean over the runs that reached the verse.
  Score score;
  std::int64_t end = 0;  ///< The verse's last tick, as a mean over the runs.
  bool is_phase = false;
};

struct CulpritScore {
  Culprit culprit;
  std::int64_t hits = 0;
};

struct Scores {
  Score whole;
  std::vector<VerseScore> verses;      ///< By tick. Those that no run played are left out.
  std::vector<CulpritScore> culprits;  ///< The most hits first.
};

Scores scores_of(const stage::Model& model, std::span<const Attempt> runs);

}  // namespace sortie::playtest
