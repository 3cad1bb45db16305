#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "formats/godot/text.hpp"

namespace sortie {

struct GodotScene;

/// The file that an `ExtResource(id)` stands for.
struct GodotFile {
  std::string written;  ///< The path as saved. Empty if the value is no such reference.
  std::string path;     ///< Where the file is, by its `uid` or else by that path. Empty if nowhere.
  Span named_at;
};

/// The `uid://` of each file that has one.
struct ProjectUids {
  std::unordered_map<std::string, std::string> by_path;
  std::multimap<std::string, std::string, std::less<>> paths;  ///< A copied file repeats a uid.
  std::vector<std::string> odd_uid_files;  ///< Each `.uid` that holds more or less than a uid.
};

/// A Godot project. Each part is read at first need, and once a job however many `Project`s ask.
/// Paths are from the folder that sortie runs in. A `Project` serves one thread, as its `Files`
/// does.
class Project {
 public:
  /// The project that holds `file`. Outside any project, only relative paths lead anywhere.
  Project(Files& files, const std::string& file);

  [[nodiscard]] Files& files() const { return files_; }
  /// The path of `project.godot`, or empty outside a project.
  [[nodiscard]] const std::string& settings_path() const { return settings_path_; }

  /// `project.godot`, and then `override.cfg` if there is one. None outside a project.
  std::vector<const Source*> settings_files();
  /// A setting such as ("application", "run/main_scene"), or a missing node.
  Node setting(std::string_view section, std::string_view key);
  /// 3 or 4.
  int major_version();

  /// The files that the engine sees, sorted. The engine passes over hidden names, and folders that
  /// hold a `.gdignore` or another project.
  const std::vector<std::string>& contents();
  const ProjectUids& uids();

  /// Where a path written in the file `home` points, whether or not a file is there. The path is
  /// relative, `res://` or `uid://`. Empty for an unknown uid, and for `res://` outside a project.
  std::string resolve(std::string_view home, std::string_view written);
  /// The same, but empty unless a file is there.
  std::string find(std::string_view home, std::string_view written);
  /// Whether a file is at this path. The disk is asked once.
  bool is_file(const std::string& path);
  /// The file of an `[ext_resource]`. Any other section, or null, gives an empty result.
  GodotFile file_of(const GodotSection* resource);

  /// The node tree of a text scene, which lives as long as this. Throws at a syntax error in that
  /// file; one in a scene that it instances is kept in `SceneInstance::error`.
  const GodotScene& scene(const Source& source);

 private:
  friend class SceneBuilder;

  Files& files_;
  std::string settings_path_;
  const ProjectUids* uids_ = nullptr;
  std::unordered_map<std::string, bool> is_file_;
  std::map<const Source*, std::shared_ptr<const GodotScene>> scenes_;  ///< Null while it is built.
  std::int64_t open_scenes_ = 0;
};

/// What tells a resource from the others of its file: a letter for its sort, and then its id.
std::string godot_resource_key(bool is_external, const Node& id);

/// The section that an `ExtResource(id)` or a `SubResource(id)` stands for in its file, or null.
/// `reference` is an entry's value, or the span of any `Node` inside one.
const GodotSection* godot_referred_section(Files& files, Span reference);
const GodotSection* godot_referred_section(Files& files, const GodotEntry* reference);

/// `Project::file_of`, for a reference in any project.
GodotFile godot_file(Files& files, const GodotEntry* reference);

}  // namespace sortie
