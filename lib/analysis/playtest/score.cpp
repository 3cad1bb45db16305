#include "analysis/playtest/score.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace sortie::playtest {
namespace {

/// The point of Student's t that leaves 2.5% above it.
double student_t(std::size_t degrees_of_freedom) {
  constexpr std::array kFew{12.7062, 4.3027, 3.1824, 2.7764, 2.5706};
  if (degrees_of_freedom <= kFew.size()) return kFew[degrees_of_freedom - 1];
  // The Cornish-Fisher series about the normal point is good to three decimals from here.
  const double u = 1 / static_cast<double>(degrees_of_freedom);
  return 1.959964 + u * (2.372271 + u * (2.822499 + u * (2.555850 + u * 1.589534)));
}

double minutes_of(std::int64_t ticks, const stage::Model& model) {
  return static_cast<double>(ticks) / model.tick_rate / 60;
}

std::vector<VerseScore> verse_scores(const stage::Model& model, std::span<const Attempt> runs) {
  struct Played {
    std::vector<Exposure> runs;
    std::int64_t sum_of_starts = 0;
    std::int64_t sum_of_ends = 0;
  };
  std::map<std::size_t, Played> played;
  for (const Attempt& run : runs) {
    const auto hits_by = [&](std::int64_t tick) {
      return std::ranges::upper_bound(run.hits, tick, {}, &Hit::tick);
    };
    for (const auto& [index, start, end] : run.stretches) {
      if (start == end) continue;
      Played& verse = played[index];
      verse.runs.push_back({hits_by(end) - hits_by(start), minutes_of(end - start, model)});
      verse.sum_of_starts += start;
      verse.sum_of_ends += end;
    }
  }
  std::vector<VerseScore> scores;
  for (const auto& [index, each] : played) {
    Verse verse = index < model.verses.size() ? model.verses[index]
                                              : Verse{model.phases[index - model.verses.size()].id};
    verse.tick = each.sum_of_starts / std::ssize(each.runs);
    scores.push_back({verse, score_of(each.runs), each.sum_of_ends / std::ssize(each.runs),
                      index >= model.verses.size()});
  }
  std::ranges::stable_sort(scores, {}, [](const VerseScore& each) { return each.verse.tick; });
  return scores;
}

}  // namespace

Score score_of(std::span<const Exposure> runs) {
  Score score;
  double minutes = 0;
  for (const Exposure& run : runs) {
    score.hits += run.hits;
    minutes += run.minutes;
  }
  if (minutes == 0) return score;
  const auto count = static_cast<double>(runs.size());
  const double rate = score.hits_per_minute = static_cast<double>(score.hits) / minutes;
  score.clear_rate = static_cast<double>(std::ranges::count(runs, 0, &Exposure::hits)) / count;
  if (runs.size() < 2) return score;

  // The runs are the independent samples; the hits within one are not.
  double squares = 0;
  for (const Exposure& run : runs) {
    const double surplus = static_cast<double>(run.hits) - rate * run.minutes;
    squares += surplus * surplus;
  }
  const double half =
      student_t(runs.size() - 1) * std::sqrt(squares * count / (count - 1)) / minutes;
  // No hit at all shows no spread. A rate of 3 in the time played gives none one time in twenty.
  score.interval = {std::max(rate - half, 0.0), score.hits == 0 ? 3 / minutes : rate + half};
  return score;
}

Scores scores_of(const stage::Model& model, std::span<const Attempt> runs) {
  std::vector<Exposure> whole;
  std::map<Culprit, std::int64_t> hits;
  for (const Attempt& run : runs) {
    if (run.scored_ticks > 0)
      whole.push_back({std::ssize(run.hits), minutes_of(run.scored_ticks, model)});
    for (const Hit& hit : run.hits) ++hits[hit.culprit];
  }
  Scores scores{score_of(whole), verse_scores(model, runs)};
  for (const auto& [culprit, count] : hits) scores.culprits.push_back({culprit, count});
  std::ranges::stable_sort(scores.culprits, std::greater{}, &CulpritScore::hits);
  return scores;
}

}  // namespace sortie::playtest
