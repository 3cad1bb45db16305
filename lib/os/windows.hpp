#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

// What the Windows files of the platform share.

namespace sortie::os {

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct CloseWindowsHandle {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, CloseWindowsHandle>;

std::wstring to_wide(std::string_view utf8);
std::string to_utf8(std::wstring_view wide);

/// Null if the file cannot be opened.
Handle open_handle(const std::string& path, DWORD access, DWORD sharing, DWORD creation,
                   DWORD flags = 0);

/// Turns `GetLastError` into `errno`. Always false, for a caller that is failing to return.
bool set_errno();

}  // namespace sortie::os
