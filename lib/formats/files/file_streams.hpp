#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/files/stream.hpp"
#include "formats/source/source.hpp"

// The streams that `Files` hands out. Jobs go through `Files`, which keeps the record.

namespace sortie {

/// Writes to an open stream, such as standard output, under a name for messages.
class StdioWriter final : public Writer {
 public:
  StdioWriter(std::FILE* stream, std::string name) : stream_(stream), name_(std::move(name)) {}
  void write(std::string_view bytes) override;
  void flush();

 private:
  std::FILE* stream_;
  std::string name_;
};

/// `in_another_case` is asked, after a failure, for a path that exists.
std::unique_ptr<Reader> open_reader(const std::string& path, Span named_at,
                                    std::function<std::string()> in_another_case);

/// The one name of a file, with every symlink followed, even one whose target is not there yet.
std::string resolved_path(const std::string& path);

/// Whether `path` is a device or a pipe, which is written directly and cannot be replaced.
bool is_special_file(const std::string& path);

std::unique_ptr<Output> open_special_file(const std::string& path);

/// Tells one version of a file from another without reading it.
struct FileStamp {
  std::uintmax_t size = 0;
  std::int64_t modified = 0;
  bool operator==(const FileStamp&) const = default;
};

/// None unless `path` is a plain file.
std::optional<FileStamp> stamp_of(const std::string& path);

std::size_t digest_of(std::string_view bytes);

/// The version of a file that an edit was made from, as far as it is known.
struct Original {
  std::optional<FileStamp> stamp;
  std::optional<std::size_t> digest;
};

/// Writes beside the file, then renames. With an `original` it waits for the disk first, and the
/// commit throws if the file is no longer that version. `before_commit` may throw to call it off.
std::unique_ptr<Output> open_replacement(const std::string& path, std::optional<Original> original,
                                         std::function<void()> before_commit);

/// Commits all of the outputs that are not null, or none: not a full disk, a failed rename nor
/// Ctrl-C parts them.
void commit_together(std::span<const std::unique_ptr<Output>> outputs);

}  // namespace sortie
