#include "load/level/splice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/diagnostics.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {

void require_readable_size(const Source& source, std::size_t bytes) {
  if (bytes <= limits::kFileBytes) return;
  fail_file(code::kLimit, source.name(),
            fmt::format("the result would be past the limit of {} MiB for a file",
                        limits::kFileBytes >> 20),
            "a Tiled map with compressed layers is the smallest format");
}

void write_spliced(const Source& source, std::vector<Splice> splices, Writer& out) {
  std::stable_sort(splices.begin(), splices.end(), [](const Splice& a, const Splice& b) {
    return a.replaced.begin < b.replaced.begin;
  });
  std::size_t size = source.bytes().size();
  for (const Splice& splice : splices) size += splice.text.size() - splice.replaced.text().size();
  require_readable_size(source, size);

  std::size_t done = 0;
  for (const Splice& splice : splices) {
    out.write(source.bytes().substr(done, splice.replaced.begin - done));
    out.write(splice.text);
    done = splice.replaced.end;
  }
  out.write(source.bytes().substr(done));
}

std::string_view line_end_at(const Source& source, std::size_t offset) {
  const std::string_view bytes = source.bytes();
  std::size_t end = bytes.find('\n', offset);
  if (end == std::string_view::npos) end = bytes.rfind('\n');
  return end != std::string_view::npos && end > 0 && bytes[end - 1] == '\r' ? "\r\n" : "\n";
}

std::string_view indent_at(const Source& source, std::size_t offset) {
  const std::string_view line = source.bytes().substr(source.bytes().rfind('\n', offset) + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

}  // namespace sortie::level
