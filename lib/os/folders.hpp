#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

// Listings of folders, and what watching files or keeping a copy of a folder needs besides.

namespace sortie::os {

/// Tells one save of a file from another without reading it.
struct FileStamp {
  std::uint64_t size = 0;
  std::int64_t modified = 0;  ///< Nanoseconds since 1970. A program can set this time.
  std::int64_t changed = 0;   ///< The last change of any kind, where the system keeps that too.

  /// Leaves out `changed`, which a rename or a new mode moves as well.
  bool operator==(const FileStamp& other) const {
    return size == other.size && modified == other.modified;
  }
};

/// None unless `path` is a plain file, or a link to one.
std::optional<FileStamp> stamp_of(const std::string& path);

/// A link stands for its target.
struct FolderEntry {
  std::string name;
  bool is_file = false;  ///< A plain one.
  bool is_folder = false;
  bool is_link = false;
  bool leads_nowhere = false;
  FileStamp stamp;  ///< Only with `Stamps::yes`.
};

struct FolderListing {
  std::vector<FolderEntry> entries;  ///< In no order.
  std::error_code error;             ///< Why the folder could not be read.
};

/// Whether a listing has the entries' stamps, which may cost a system call each.
enum class Stamps : bool { no, yes };

/// MinGW's `directory_iterator` cannot list a folder whose path is long.
FolderListing list_folder(const std::string& path, Stamps stamps = Stamps::no);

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
