#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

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

bool is_folder(const std::string& path);
bool is_plain_file(const std::string& path);

/// The files in `folder` itself, sorted, but for hidden ones.
std::vector<std::string> files_in(const std::string& folder);

/// Every file below `folder`, sorted. Hidden names and links to folders are passed over.
std::vector<std::string> files_below(const std::string& folder);

/// The same, but it follows links to folders, entering each folder once, and it lists links that
/// lead nowhere too. `enters` may refuse a folder below `folder`.
std::vector<std::string> entries_below(const std::string& folder,
                                       const std::function<bool(const std::string&)>& enters = {});

/// Whether `text` holds `*` or `?`.
bool is_glob(std::string_view text);

/// For ids: `*` is any run of characters and `?` any one.
bool matches_glob(std::string_view glob, std::string_view text);

/// For paths: `*` and `?` stay within a name, and a step `**` is any number of folders.
bool matches_path_glob(std::string_view glob, std::string_view path);

/// The files that a path glob matches, sorted. A plain path gives itself if it exists.
std::vector<std::string> expand_path_glob(const std::string& glob);

}  // namespace sortie
