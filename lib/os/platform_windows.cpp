#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>
#include <thread>

#include "os/interruption.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"
#include "os/windows.hpp"

// MinGW's start-up code must not expand globs: only sortie knows which words are paths.
extern "C" {
int _dowildcard = 0;  // NOLINT(*-reserved-identifier, *-identifier-naming, *-non-const-global*)
}

namespace sortie::os {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(std::FILE* file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));  // NOLINT(*-no-int-to-ptr)
}

std::FILE* stream_of(Handle handle) {
  if (!handle) return nullptr;
  return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), _O_BINARY),
                 "w+b");
}

std::string scratch_name() {
  std::random_device entropy;
  std::error_code ignored;
  return (fs::temp_directory_path(ignored) /
          fmt::format("sortie-{:08x}{:08x}", entropy(), entropy()))
      .generic_string();
}

/// Virus scanners and indexers open each new file for a moment, so a refusal may soon pass.
template <class Attempt>
bool with_patience(int milliseconds, Attempt attempt) {
  constexpr int kPause = 20;
  for (int waited = 0; !attempt(); waited += kPause) {
    const DWORD error = GetLastError();
    const bool is_busy = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!is_busy || waited >= milliseconds) return set_errno();
    Sleep(kPause);
  }
  return true;
}

bool move_file(const std::string& from, const std::string& to) {
  return with_patience(500, [&] {
    return MoveFileExW(to_wide(from).c_str(), to_wide(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  });
}

/// A console outlives the process, so it gets its own code page back.
void restore_console() {
  static const UINT original = GetConsoleOutputCP();
  SetConsoleOutputCP(original);
}

BOOL WINAPI on_console_event(DWORD /*event*/) {
  on_interruption(SIGINT);
  // This is a thread of its own, and closing the window ends the process when it returns.
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::wstring to_wide(std::string_view utf8) {
  std::wstring wide(utf8.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string to_utf8(std::wstring_view wide) {
  std::string utf8(3 * wide.size(), '\0');
  utf8.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  utf8.data(), static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

Handle open_handle(const std::string& path, DWORD access, DWORD sharing, DWORD creation,
                   DWORD flags) {
  HANDLE handle =
      CreateFileW(to_wide(path).c_str(), access, sharing, nullptr, creation, flags, nullptr);
  if (handle != INVALID_HANDLE_VALUE) return Handle(handle);
  set_errno();
  return nullptr;
}

bool set_errno() {
  errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
  return false;
}

int thread_count(int asked) {
  return asked > 0 ? asked : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

bool is_terminal(std::FILE* stream) {
  // A console that will not take escape sequences is written to as a file is.
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0 &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void prepare_process() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // Unbuffered, they go to a console a byte at a time, which cuts up each character of UTF-8.
  for (std::FILE* stream : {stdout, stderr}) std::setvbuf(stream, nullptr, _IOFBF, 1 << 16);
  _setmaxstdio(2048);
  restore_console();  // The first call only takes note.
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    restore_console();
  });
  prepare_for_interruption();
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void end_interrupted(int /*number*/) {
  restore_console();
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  std::_Exit(EXIT_FAILURE);
}

void will_fill(void* /*memory*/, std::size_t /*bytes*/) {}

bool is_writable(const std::string& path) { return _waccess(to_wide(path).c_str(), 2) == 0; }

bool is_link(const std::string& path) {
  const Handle file = open_handle(path, 0, kShareAll, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  FILE_ATTRIBUTE_TAG_INFO info{};
  // Other reparse points, such as OneDrive's, are ordinary files and folders.
  return file &&
         GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &info, sizeof info) != 0 &&
         (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(info.ReparseTag);
}

std::string real_path(const std::string& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(native_path(path), ignored).lexically_normal();
  const Handle file =
      open_handle(whole.string(), 0, kShareAll, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file && whole.has_relative_path()) {
    return (native_path(real_path(whole.parent_path().string())) / whole.filename())
        .generic_string();
  }
  std::wstring name(32'768, L'\0');
  name.resize(
      file ? GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0)
           : 0);
  std::string real = to_utf8(name);
  std::ranges::replace(real, '\\', '/');
  if (real.starts_with("//?/UNC/")) return "//" + real.substr(8);
  return real.starts_with("//?/") ? real.substr(4) : whole.generic_string();
}

bool is_held_open(const std::string& path) {
  return !open_handle(path, GENERIC_READ | DELETE, kShareAll, OPEN_EXISTING) &&
         GetLastError() == ERROR_SHARING_VIOLATION;
}

std::FILE* open_new(const std::string& path) {
  // Shared, so that Ctrl-C can remove it while it is open.
  return stream_of(open_handle(path, GENERIC_READ | GENERIC_WRITE, kShareAll, CREATE_NEW));
}

std::FILE* open_unnamed(const std::string& /*folder*/) { return nullptr; }

std::FILE* open_scratch() {
  return stream_of(open_handle(scratch_name(), GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW,
                               FILE_FLAG_DELETE_ON_CLOSE | FILE_ATTRIBUTE_TEMPORARY));
}

std::string make_scratch_folder() {
  const std::string path = scratch_name();
  std::error_code ignored;
  return fs::create_directory(native_path(path), ignored) ? path : "";
}

std::string environment_value(const char* name) {
  const wchar_t* const value = _wgetenv(to_wide(name).c_str());
  return value == nullptr ? "" : to_utf8(value);
}

bool seek(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool can_stay_open(std::FILE* /*file*/) { return false; }

bool name_file(std::FILE* /*file*/, const std::string& /*path*/) {
  errno = ENOSYS;
  return false;
}

std::FILE* open_locked(const std::string& path) {
  // An open file cannot be replaced here, so the lock is a file beside it, which holds a copy.
  Handle lock;
  with_patience(30'000, [&] {
    lock = open_handle(path + ".sortie-lock", GENERIC_READ | GENERIC_WRITE, 0, CREATE_ALWAYS,
                       FILE_FLAG_DELETE_ON_CLOSE | FILE_ATTRIBUTE_TEMPORARY);
    return lock != nullptr;
  });
  const Handle file = open_handle(path, GENERIC_READ, kShareAll, OPEN_EXISTING);
  std::FILE* const copy = file ? stream_of(std::move(lock)) : nullptr;
  if (copy == nullptr) return nullptr;
  std::array<char, 1 << 16> block{};
  for (DWORD size = 0;
       ReadFile(file.get(), block.data(), block.size(), &size, nullptr) != 0 && size > 0;)
    std::fwrite(block.data(), 1, size, copy);
  std::fseek(copy, 0, SEEK_SET);
  return copy;
}

bool swap_files(const std::string& draft, const std::string& target) {
  // A second name of a file that is held could not be removed again.
  if (!with_patience(500, [&] { return !is_held_open(target); })) return false;
  const DraftName old(draft + ".old");
  const std::wstring from = to_wide(target);
  const std::wstring to = to_wide(old.path());
  if (CreateHardLinkW(to.c_str(), from.c_str(), nullptr) == 0)
    CopyFileW(from.c_str(), to.c_str(), TRUE);
  if (!move_file(draft, target)) return false;
  move_file(old.path(), draft);
  return true;
}

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }

// A new file takes its folder's permissions.
void copy_mode(const std::string& /*path*/, std::FILE* /*file*/) {}

}  // namespace sortie::os
