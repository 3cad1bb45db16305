#pragma once

#include <string>
#include <string_view>

// Paths as text. For what is on the disk or in a pack, see `FileSystem`.

namespace sortie {

/// The start of a path such as `res://a.json`, with its slashes. Empty for an ordinary path.
std::string_view scheme_of(std::string_view path);

/// `relative`, as written inside `file`, from the folder that sortie runs in. `\` counts as `/`.
std::string path_beside(std::string_view file, std::string_view relative);

/// In lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);

inline std::string file_name_of(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

/// The file's name without its folder and extension.
std::string stem_of(std::string_view path);

/// Whether `text` holds `*` or `?`.
bool is_glob(std::string_view text);

/// For ids: `*` is any run of characters and `?` any one.
bool matches_glob(std::string_view glob, std::string_view text);

/// For paths: `*` and `?` stay within a name, and a step `**` is any number of folders.
bool matches_path_glob(std::string_view glob, std::string_view path);

}  // namespace sortie
