#pragma once

#include <string>

#include "formats/godot/text.hpp"

namespace sortie {

/// The section that an `ExtResource(id)` or a `SubResource(id)` stands for in its file, or null.
const GodotSection* godot_referred_section(Files& files, const GodotEntry* reference);

/// The file that an `ExtResource(id)` stands for.
struct GodotFile {
  std::string written;  ///< Its path, as saved. Empty if the value is no such reference.
  std::string path;     ///< Where it is, by its `uid` or else by that path. Empty if nowhere.
  Span named_at;
};

GodotFile godot_file(Files& files, const GodotEntry* reference);

/// The file that has this `uid://`, in the project whose `project.godot` is given. Empty if none.
std::string godot_file_with_uid(Files& files, const std::string& project, const std::string& uid);

}  // namespace sortie
