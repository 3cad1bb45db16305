#pragma once

#include "commands/diff/comparison.hpp"
#include "commands/review/source_index.hpp"

namespace sortie::review {

/// For two traces that can be compared, and differ. It reads each of them twice.
Review review_traces(Files& files, SourceIndex& source_index, const TraceInput& expected,
                     const TraceInput& actual, const Tolerances& tolerances, Illustrate illustrate);

}  // namespace sortie::review
