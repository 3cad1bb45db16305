#include <cerrno>

#include "os/folders.hpp"
#include "os/platform.hpp"
#include "os/windows.hpp"

namespace sortie::os {
namespace {

std::uint64_t joined_halves(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

/// Windows counts tenths of a microsecond from 1601.
std::int64_t nanoseconds_of(const FILETIME& time) {
  constexpr std::uint64_t kUntil1970 = 116'444'736'000'000'000;
  return static_cast<std::int64_t>(
      (joined_halves(time.dwHighDateTime, time.dwLowDateTime) - kUntil1970) * 100);
}

struct WindowsLock final : FileLock {
  Handle file;
};

}  // namespace

std::vector<FolderEntry> list_folder(const std::string& path) {
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(to_wide(path + "/*").c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) {
    set_errno();
    return entries;
  }
  do {
    const std::string name = to_utf8(found.cFileName);
    if (name == "." || name == "..") continue;
    // Other reparse points, such as OneDrive's, are ordinary files and folders.
    const bool is_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                         IsReparseTagNameSurrogate(found.dwReserved0);
    BY_HANDLE_FILE_INFORMATION file{.dwFileAttributes = found.dwFileAttributes,
                                    .ftLastWriteTime = found.ftLastWriteTime,
                                    .nFileSizeHigh = found.nFileSizeHigh,
                                    .nFileSizeLow = found.nFileSizeLow};
    if (is_link) {
      const Handle target =
          open_handle(path + "/" + name, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
      if (!target || GetFileInformationByHandle(target.get(), &file) == 0) {
        entries.push_back({.name = name, .is_link = true, .leads_nowhere = true});
        continue;
      }
    }
    const std::int64_t modified = nanoseconds_of(file.ftLastWriteTime);
    const bool is_folder = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    entries.push_back({name, !is_folder, is_folder, is_link, false,
                       joined_halves(file.nFileSizeHigh, file.nFileSizeLow), modified, modified});
  } while (FindNextFileW(search, &found) != 0);
  FindClose(search);
  errno = 0;
  return entries;
}

std::optional<FileVersion> version_of(const std::string& path) {
  const Handle handle =
      open_handle(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION file{};
  if (!handle || GetFileInformationByHandle(handle.get(), &file) == 0) return {};
  return FileVersion{joined_halves(file.nFileSizeHigh, file.nFileSizeLow),
                     nanoseconds_of(file.ftLastWriteTime)};
}

std::unique_ptr<FileLock> try_lock(const std::string& path) {
  auto lock = std::make_unique<WindowsLock>();
  lock->file = open_handle(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS);
  if (lock->file) return lock;
  if (GetLastError() == ERROR_SHARING_VIOLATION) {
    errno = EWOULDBLOCK;
  } else {
    set_errno();
  }
  return nullptr;
}

std::string user_cache_folder() { return environment_value("LOCALAPPDATA"); }

}  // namespace sortie::os
