#pragma once

#include <span>

#include "commands/validate/shared_tables.hpp"
#include "formats/files/files.hpp"

namespace sortie {

/// Adds to each file's findings its repeated ids, its uses of ids that no file has, and its paths
/// that lead nowhere. `allows_comments` is as when the files were checked.
void check_cross_references(std::span<Candidate> candidates, const Files& files,
                            bool allows_comments);

}  // namespace sortie
