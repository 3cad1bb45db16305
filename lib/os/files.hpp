#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "os/folders.hpp"
#include "os/platform.hpp"

// Opening files, and replacing one atomically. Paths are UTF-8.

namespace sortie::os {

struct CloseFile {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// `-` is standard input. Null, with `errno` set, on failure.
OpenFile open_to_read(const std::string& path);

/// Whether `path` is a device or a pipe, which is written directly and cannot be replaced.
bool is_special_file(const std::string& path);
/// Opens a device or a pipe to append to. Null, with `errno` set, on failure.
OpenFile open_special_file(const std::string& path);

/// Ends the process quietly if a write to standard output failed because its reader has gone.
/// Only Windows needs this call, having no signal for a closed pipe.
void end_if_pipe_closed(std::error_code cause);

std::size_t digest_of(std::string_view bytes);

/// The version of a file that an edit was made from, as far as it is known.
struct Original {
  std::optional<FileStamp> stamp;
  std::optional<std::size_t> digest;
};

/// Thrown when the file to be replaced is no longer its `Original`.
struct FileChanged : std::exception {};

/// A draft that takes a file's place in one step at `commit`, and otherwise leaves nothing behind.
/// Failures throw `std::system_error`.
class Replacement {
 public:
  /// With an `original`, `flush` waits for the disk, and `commit` may throw `FileChanged`.
  Replacement(const std::string& path, std::optional<Original> original);

  void write(std::string_view bytes);
  void flush();
  void commit();
  /// After a commit, puts back the earlier file. False if that fails.
  bool undo();

 private:
  void close_as_draft();
  void put_in_place();
  [[nodiscard]] bool is_original(const std::string& path, std::FILE* file) const;

  std::filesystem::path target_;
  DraftName draft_;
  std::optional<Original> original_;
  std::optional<FileStamp> written_;
  bool displaced_ = false;  ///< The draft name holds the file that was replaced.
  bool flushed_ = false;
  bool named_ = false;  ///< The file has its draft name.
  OpenFile file_;
};

}  // namespace sortie::os
