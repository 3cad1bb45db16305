#pragma once

#include <span>
#include <string_view>

namespace sortie {

struct EmbeddedFile {
  std::string_view path;  ///< From the project's root: "fixtures/starters/gun.json".
  std::string_view bytes;
};

/// `fixtures/starters/` and every `assets/` folder under `lib/`, as compiled in.
std::span<const EmbeddedFile> embedded_files();

/// The TrueType fonts, as compiled in.
std::span<const EmbeddedFile> embedded_fonts();

/// The bytes of one of `embedded_files`; empty if there is no such file.
inline std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.bytes;
  }
  return {};
}

}  // namespace sortie
