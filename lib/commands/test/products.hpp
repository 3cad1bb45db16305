#pragma once

#include <string>
#include <string_view>

#include "commands/job.hpp"
#include "commands/test/plan.hpp"
#include "commands/test/verdict.hpp"

// Both fill in the verdict's panels if asked to `illustrate`, and throw `Error` for what cannot be
// compared at all.

namespace sortie::suite {

/// Compares a case's output with its reference, and puts what changed in the verdict's text.
Outcome compare_product(Files& files, const Case& test, std::string_view output, bool illustrate,
                        Verdict& verdict);

/// Checks that a case's output could serve as its golden.
void check_product(Files& files, const Case& test, std::string_view output, bool illustrate,
                   Verdict& verdict);

}  // namespace sortie::suite
