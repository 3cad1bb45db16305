#pragma once

#include <string>
#include <string_view>

#include "commands/job.hpp"
#include "commands/test/plan.hpp"
#include "commands/test/verdict.hpp"

// These fill in the verdict's panels if asked to `illustrate`, and throw `Error` for what cannot be
// compared at all.

namespace sortie::suite {

/// The case's tolerances, less those that name only a value or an event, and no column.
Tolerances trace_tolerances(Files& files, const Case& test, std::string_view output,
                            std::string_view events);

/// Compares a case's events with their golden. What changed is added to the verdict's text.
std::vector<EventMismatch> compare_case_events(Files& files, const Case& test,
                                               std::string_view events, bool is_output_same,
                                               bool illustrate, Verdict& verdict);

/// Compares a case's output with its reference, and puts what changed in the verdict's text.
Outcome compare_product(Files& files, const Case& test, const Tolerances& tolerances,
                        std::string_view output, bool illustrate, Verdict& verdict);

/// Checks that a case's output could serve as its golden.
void check_product(Files& files, const Case& test, const Tolerances& tolerances,
                   std::string_view output, bool illustrate, Verdict& verdict);

}  // namespace sortie::suite
