#pragma once

#include "commands/review/source_index.hpp"

namespace sortie::review {

/// For two texts that `--summary` printed. A golden that is no summary gives an empty review.
Review review_summaries(const SourceIndex& source_index, std::string_view expected,
                        std::string_view actual);

}  // namespace sortie::review
