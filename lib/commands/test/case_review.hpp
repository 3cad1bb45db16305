#pragma once

#include "commands/diff/comparison.hpp"
#include "commands/review/review.hpp"
#include "commands/test/plan.hpp"

namespace sortie::suite {

/// Looks into a case whose `output` differs from its golden or its recording, or whose level is
/// stale. `job` is its command. Nothing if that cannot be done: the failure stands either way.
std::optional<review::Review> review_case(const Case& test, const Job& job, std::string_view output,
                                          const Files& files, Illustrate illustrate);

}  // namespace sortie::suite
