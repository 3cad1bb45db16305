#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sortie {

/// Every path goes to `std::filesystem` through this. On Windows a path that is made from a plain
/// string does not take it for UTF-8, though `string()` gives UTF-8 back.
inline std::filesystem::path native_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

}  // namespace sortie
