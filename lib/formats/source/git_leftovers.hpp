#pragma once

#include <cstddef>
#include <optional>

#include "formats/source/diagnostics.hpp"

// What Git may leave in a file of any format. Every reader names these in the same words.

namespace sortie {

/// The mistake to report, if a marker of a merge conflict starts at `offset`.
std::optional<Diagnostic> merge_marker_at(const Source& source, std::size_t offset);
/// Throws that mistake, if there is one.
void refuse_merge_marker(const Source& source, std::size_t offset);

/// Throws if `source` is the stand-in that Git LFS leaves for a file that it has not fetched.
void refuse_lfs_pointer(const Source& source);

}  // namespace sortie
