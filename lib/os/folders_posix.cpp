#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

#include "os/folders.hpp"
#include "os/platform.hpp"

namespace sortie::os {
namespace {

FileStamp stamp_from(const struct stat& status) {
  // Unsigned, so that a time past the year 2262 wraps round.
  const auto nanoseconds_of = [](const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                     static_cast<std::uint64_t>(time.tv_nsec));
  };
  return {static_cast<std::uint64_t>(status.st_size), nanoseconds_of(status.st_mtim),
          nanoseconds_of(status.st_ctim)};
}

struct PosixLock final : FileLock {
  explicit PosixLock(const std::string& path)
      : descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {}
  ~PosixLock() override {
    if (descriptor >= 0) close(descriptor);
  }

  int descriptor;
};

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return stamp_from(status);
}

FolderListing list_folder(const std::string& path, Stamps stamps) {
  DIR* const folder = opendir(path.c_str());
  if (folder == nullptr) return {.error = {errno, std::generic_category()}};
  FolderListing listing;
  while (const dirent* entry = readdir(folder)) {  // NOLINT(concurrency-mt-unsafe)
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    if (stamps == Stamps::no && (entry->d_type == DT_REG || entry->d_type == DT_DIR)) {
      listing.entries.push_back(
          {std::string(name), entry->d_type == DT_REG, entry->d_type == DT_DIR});
      continue;
    }
    struct stat status {};
    if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    const bool is_link = S_ISLNK(status.st_mode);
    const bool leads_nowhere = is_link && fstatat(dirfd(folder), entry->d_name, &status, 0) != 0;
    listing.entries.push_back({std::string(name), S_ISREG(status.st_mode), S_ISDIR(status.st_mode),
                               is_link, leads_nowhere, stamp_from(status)});
  }
  closedir(folder);
  return listing;
}

std::unique_ptr<FileLock> try_lock(const std::string& path) {
  auto lock = std::make_unique<PosixLock>(path);
  if (lock->descriptor < 0 || flock(lock->descriptor, LOCK_EX | LOCK_NB) != 0) return nullptr;
  return lock;
}

std::string user_cache_folder() {
  std::string named = environment_value("XDG_CACHE_HOME");
  const std::string home = environment_value("HOME");
  return !named.empty() || home.empty() ? named : home + "/.cache";
}

}  // namespace sortie::os
