#pragma once

#include <string>

#include "formats/files/files.hpp"

namespace sortie::record {

/// A scene to play, and the Godot project that it belongs to.
struct Project {
  const Source* settings = nullptr;  ///< Its `project.godot`.
  std::string folder;
  std::string scene;        ///< From the folder that sortie runs in.
  std::string user_folder;  ///< `user://`, from the folder for programs' data.
  int major_version = 4;
  std::int64_t tick_rate = 60;

  /// The scene, as `res://…`.
  [[nodiscard]] std::string scene_resource() const;
};

/// `path` is a scene, or else a project's folder or `project.godot`, which stand for the main
/// scene. The project's scripts, scenes and resources count as read.
Project open_project(const std::string& path, Files& files);

/// Whether the engine must import the project before it can play it as it now is.
bool needs_import(const Project& project, Files& files);

}  // namespace sortie::record
