#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/files/stream.hpp"
#include "os/files.hpp"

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

using os::is_special_file;
std::unique_ptr<Output> open_special_file(const std::string& path);

/// An `os::Replacement` as an `Output`. `before_commit` may throw to call it off.
std::unique_ptr<Output> open_replacement(const std::string& path,
                                         std::optional<os::Original> original,
                                         std::function<void()> before_commit);

/// Commits all of the outputs that are not null, or none: not a full disk, a failed rename nor
/// Ctrl-C parts them.
void commit_together(std::span<const std::unique_ptr<Output>> outputs);

}  // namespace sortie
