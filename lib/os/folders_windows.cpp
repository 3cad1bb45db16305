#include <cerrno>

#include "os/folders.hpp"
#include "os/platform.hpp"
#include "os/windows.hpp"

namespace sortie::os {
namespace {

std::uint64_t joined_halves(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

FileStamp stamp_from(const BY_HANDLE_FILE_INFORMATION& file) {
  // Windows counts tenths of a microsecond from 1601.
  constexpr std::uint64_t kUntil1970 = 116'444'736'000'000'000;
  const FILETIME& time = file.ftLastWriteTime;
  const auto modified = static_cast<std::int64_t>(
      (joined_halves(time.dwHighDateTime, time.dwLowDateTime) - kUntil1970) * 100);
  return {joined_halves(file.nFileSizeHigh, file.nFileSizeLow), modified, modified};
}

bool is_a_folder(const BY_HANDLE_FILE_INFORMATION& file) {
  return (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

/// Follows a link. False unless a file or a folder is there.
bool look_up(const std::string& path, BY_HANDLE_FILE_INFORMATION& file) {
  const Handle handle = open_handle(path, 0, kShareAll, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  return handle && GetFileType(handle.get()) == FILE_TYPE_DISK &&
         GetFileInformationByHandle(handle.get(), &file) != 0;
}

struct WindowsLock final : FileLock {
  Handle file;
};

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION file{};
  if (!look_up(path, file) || is_a_folder(file)) return {};
  return stamp_from(file);
}

// The search gives every stamp at no cost.
FolderListing list_folder(const std::string& path, Stamps /*stamps*/) {
  FolderListing listing;
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(to_wide(path + "/*").c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) {
    set_errno();
    return {.error = {errno, std::generic_category()}};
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
    if (is_link && !look_up(path + "/" + name, file)) {
      listing.entries.push_back({.name = name, .is_link = true, .leads_nowhere = true});
      continue;
    }
    listing.entries.push_back(
        {name, !is_a_folder(file), is_a_folder(file), is_link, false, stamp_from(file)});
  } while (FindNextFileW(search, &found) != 0);
  FindClose(search);
  return listing;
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
