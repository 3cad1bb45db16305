#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

struct ProjectFinding {
  Diagnostic diagnostic;
  /// The other file that the finding is about, such as the scene that lacks a script's node.
  std::string other_file;
  bool is_allowed = false;  ///< By a comment on its line.
};

/// What is wrong in a whole Godot project. Files are named as in `Project::contents`.
struct ProjectReport {
  std::vector<std::string> contents;
  std::vector<ProjectFinding> findings;
  /// For each file, those that Godot loads with it.
  std::map<std::string, std::vector<std::string>> needs;
  std::set<std::string> unused_maps;  ///< Those of Tiled and LDtk that no scene or script leads to.
};

struct ProjectCheckOptions {
  bool finds_unused = false;
  int threads = 1;
};

/// Checks the project whose `project.godot` is given, once a job.
const ProjectReport& check_project(Files& files, const std::string& settings_path,
                                   ProjectCheckOptions options);

/// What a file is to the check, by its name.
enum class ProjectRole : std::uint8_t { none, settings, scene, resource, script, sidecar, unread };
ProjectRole project_role(std::string_view path);

}  // namespace sortie
