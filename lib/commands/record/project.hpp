#pragma once

#include <string>

#include "formats/files/files.hpp"

namespace sortie::record {

/// What playing a Godot project needs to know of it.
struct GameProject {
  const Source* settings = nullptr;  ///< Its `project.godot`.
  std::string folder;
  std::string user_folder;  ///< `user://`, from the folder for programs' data.
  std::string main_loop;    ///< The class of its `SceneTree`.
  int major_version = 4;
  std::int64_t tick_rate = 60;  ///< By the plain setting. The engine has the last word.
  bool needs_dotnet = false;

  /// The file that a `res://` path stands for, whether or not it is there. Empty for any other
  /// text.
  [[nodiscard]] std::string file_of(std::string_view resource) const;
  /// The `res://` path of one of its files.
  [[nodiscard]] std::string resource_of(const std::string& file) const;
};

/// The project that holds `file`. Its scripts, scenes and resources count as read.
GameProject open_game_project(const std::string& file, Files& files);

/// The scene that `path` stands for: itself, or the main scene of a project's folder or
/// `project.godot`.
std::string scene_to_play(const std::string& path, Files& files);

}  // namespace sortie::record
