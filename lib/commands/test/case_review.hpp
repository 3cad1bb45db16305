#pragma once

#include "commands/diff/comparison.hpp"
#include "commands/page/page.hpp"
#include "commands/review/review.hpp"
#include "commands/test/plan.hpp"

namespace sortie::suite {

/// What of a case differs from its goldens.
struct Differences {
  std::optional<std::string_view> output;  ///< Set if it differs.
  Tolerances tolerances;                   ///< Of the output.
  std::vector<EventMismatch> events;
};

/// The run that a case's command played, at tick 0. Nothing for a game, a level or a check.
std::optional<page::Subject> open_again(Job& job, Context& context);

/// Looks into a case that differs from its goldens or its recording, or whose level is
/// stale. `job` is its command. Nothing if that cannot be done: the failure stands either way.
std::optional<review::Review> review_case(const Case& test, Job& job,
                                          const Differences& differences, const Files& files,
                                          Illustrate illustrate);

}  // namespace sortie::suite
