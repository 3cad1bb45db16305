#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

/// Refuses to put a PNG under another format's extension. No extension at all is fine.
inline void require_png_name(std::string_view flag, std::string_view path) {
  if (const std::string type = extension_of(path); !type.empty() && type != ".png") {
    fail_usage(fmt::format("{} writes a PNG, not a {} file", flag, type));
  }
}

}  // namespace sortie
