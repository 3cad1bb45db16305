#pragma once

#include <string>
#include <string_view>

#include "formats/files/files.hpp"

namespace sortie {

/// `target` as a file at `file` would refer to it: from that file's folder, with `/`.
std::string path_from(const std::string& file, const std::string& target);

/// The nearest file or folder of this name beside or above a file, in the file's own terms. Empty
/// if there is none.
std::string nearest_above(const FileSystem& system, const std::string& file,
                          const std::string& name);

/// The path of the `project.godot` above a file, in the file's own terms; empty if there is none.
std::string godot_project_of(const Files& files, const std::string& file);

/// The file that a path written in `file` stands for. `res://` is the nearest folder above `file`
/// that holds `project.godot`; if there is none, throws at `where`.
std::string path_in_project(const Files& files, const std::string& file, std::string_view written,
                            Span where);

/// `target` as a Godot resource at `file` would refer to it: by `res://` inside a project.
/// Both are outputs, so the project is looked for on the disk.
std::string godot_path_from(const std::string& file, const std::string& target);

}  // namespace sortie
