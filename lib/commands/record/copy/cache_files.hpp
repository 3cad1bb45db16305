#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// The file operations behind a private copy. They pass by `Files`, since a cache is neither a job's
// input nor its output. Failures throw `Error`.

namespace sortie::record {

struct ListedFile {
  std::uint64_t stamp = 0;  ///< Changes when the file does.
  bool is_recent = false;   ///< So new that one more change might leave the stamp as it is.
  bool is_seen = false;     ///< The engine's import does not pass over the file.
};

/// By path from the listed folder. A folder's own path ends in `/`.
using Listing = std::map<std::string, ListedFile, std::less<>>;

/// Everything below `folder` that `wanted` accepts the path of. A link is followed unless it leads
/// to a folder above itself.
Listing list_below(const std::string& folder, const std::function<bool(std::string_view)>& wanted);

/// A number that stands for `text`, and for all that `before` stood for.
std::uint64_t digest_after(std::uint64_t before, std::string_view text);

/// Nothing if the file cannot be read.
std::optional<std::uint64_t> digest_of_contents(const std::string& path);
/// Up to `limit` bytes. Empty if the file cannot be read.
std::string read_start(const std::string& path, std::size_t limit = std::string::npos);

void make_folder(const std::string& path);
void write_afresh(const std::string& path, std::string_view bytes);
/// The copy can be written to, even if the original cannot.
void copy_afresh(const std::string& from, const std::string& to);
/// Removes a file or a folder, if there is one.
void remove_entry(const std::string& path);

}  // namespace sortie::record
