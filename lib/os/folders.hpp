#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Listings of folders, and what watching files or keeping a copy of a folder needs besides.

namespace sortie::os {

/// A link stands for its target.
struct FolderEntry {
  std::string name;
  bool is_file = false;  ///< A plain one.
  bool is_folder = false;
  bool is_link = false;
  bool leads_nowhere = false;
  std::uint64_t size = 0;
  std::int64_t modified = 0;  ///< Nanoseconds since 1970. A program can set this time.
  std::int64_t changed = 0;   ///< The last change of any kind, where the system keeps that too.
};

/// In no order. Empty if the folder cannot be read, and `errno` then says why; otherwise it is 0.
/// MinGW's `directory_iterator` cannot list a folder whose path is long.
std::vector<FolderEntry> list_folder(const std::string& path);

/// Tells saves apart that come within a second of each other, as `FileStamp` may not on Windows.
struct FileVersion {
  std::uint64_t size = 0;
  std::int64_t changed = 0;  ///< As in `FolderEntry`.
  bool operator==(const FileVersion&) const = default;
};

/// Follows a link. None if nothing is there.
std::optional<FileVersion> version_of(const std::string& path);

/// Keeps out other threads and processes while it lives.
class FileLock {
 public:
  FileLock() = default;
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  virtual ~FileLock() = default;
};

/// Locks the file at `path`, and makes it if need be. Null if that fails, and `errno` is then
/// `EWOULDBLOCK` if someone else has the lock.
std::unique_ptr<FileLock> try_lock(const std::string& path);

/// Where the user's programs keep their caches. Empty if the environment does not say.
std::string user_cache_folder();

}  // namespace sortie::os
