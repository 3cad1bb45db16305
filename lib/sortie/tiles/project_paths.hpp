#pragma once

#include <string>

namespace sortie::tiles {

/// `target` as a file at `file` would refer to it: from that file's folder, with `/`.
std::string path_from(const std::string& file, const std::string& target);

/// The file that a path written in a Godot scene stands for; empty if it is not there. `res://` is
/// the nearest folder above the scene that holds `project.godot`.
std::string find_godot_resource(const std::string& scene, const std::string& written);

/// `target` as a Godot resource at `file` would refer to it: by `res://` inside a project.
std::string godot_path_from(const std::string& file, const std::string& target);

}  // namespace sortie::tiles
