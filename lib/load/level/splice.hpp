#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/files/stream.hpp"
#include "formats/source/source.hpp"

namespace sortie::level {

/// Replaces one span of a source. Files are changed only this way, so every other byte stays.
struct Splice {
  Span replaced;
  std::string text;
};

/// Writes `source` with the splices, which do not overlap, made in it. Those at one place keep
/// their order. Throws, before any byte is written, if sortie could not read the result back.
void write_spliced(const Source& source, std::vector<Splice> splices, Writer& out);

/// Throws if a level of this many bytes would be past the file limit.
void require_readable_size(const Source& source, std::size_t bytes);

/// "\r\n" or "\n", as the line at `offset` ends, or the last line before it that has an end.
std::string_view line_end_at(const Source& source, std::size_t offset);

/// The spaces and tabs that start the line at `offset`.
std::string_view indent_at(const Source& source, std::size_t offset);

}  // namespace sortie::level
