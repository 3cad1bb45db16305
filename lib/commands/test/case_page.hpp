#pragma once

#include "commands/test/case_review.hpp"
#include "commands/test/case_runner.hpp"

namespace sortie::suite {

/// Gives the verdict a page that plays a failed case's run, with what differs from its goldens.
/// A case that plays nothing gets none.
void add_case_page(const Case& test, const CaseRun& done, const Differences& differences,
                   const Files& files, Verdict& verdict);

}  // namespace sortie::suite
