#include "formats/source/git_leftovers.hpp"

#include <algorithm>

namespace sortie {

std::optional<Diagnostic> merge_marker_at(const Source& source, std::size_t offset) {
  const std::string_view mark = source.bytes().substr(std::min(offset, source.bytes().size()), 7);
  if (mark != "<<<<<<<" && mark != "|||||||" && mark != "=======" && mark != ">>>>>>>") return {};
  return diagnose(code::kSyntax, source.span(offset, offset + mark.size()),
                  "a merge conflict marker",
                  "keep one side of the conflict, and delete the markers");
}

void refuse_merge_marker(const Source& source, std::size_t offset) {
  if (std::optional<Diagnostic> marker = merge_marker_at(source, offset))
    throw Error(std::move(*marker));
}

void refuse_lfs_pointer(const Source& source) {
  if (!source.bytes().starts_with("version https://git-lfs")) return;
  fail(code::kSyntax, source.span(0, 1), "this is a Git LFS pointer, not the file",
       "run `git lfs pull`");
}

}  // namespace sortie
