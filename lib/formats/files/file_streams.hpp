#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <span>
#include <string>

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

std::unique_ptr<Reader> open_reader(const std::string& path, Span named_at);

/// The one name of a file, with every symlink followed, even one whose target is not there yet.
std::string resolved_path(const std::string& path);

/// Whether `path` is a device or a pipe, which is written directly and cannot be replaced.
bool is_special_file(const std::string& path);

std::unique_ptr<Output> open_special_file(const std::string& path);

/// Writes beside the file, then renames. `durable` waits for the disk first, as befits a file that
/// cannot be made again. `before_commit` may throw to call it off.
std::unique_ptr<Output> open_replacement(const std::string& path, bool durable,
                                         std::function<void()> before_commit);

/// Commits all of the outputs that are not null, or none: neither a full disk nor Ctrl-C parts
/// them.
void commit_together(std::span<const std::unique_ptr<Output>> outputs);

}  // namespace sortie
