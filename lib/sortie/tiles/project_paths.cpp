#include "sortie/tiles/project_paths.hpp"

#include <filesystem>

#include "sortie/core/paths.hpp"

namespace sortie::tiles {
namespace {

constexpr std::string_view kResourceScheme = "res://";

std::filesystem::path whole_path(const std::string& path) {
  return std::filesystem::absolute(path).lexically_normal();
}

bool is_plain_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// The path of the `project.godot` above a file, in the file's own terms; empty if there is none.
std::string godot_project_of(const std::string& file) {
  std::string up;
  for (auto folder = whole_path(file); folder.has_relative_path(); up += "../") {
    folder = folder.parent_path();
    if (is_plain_file(folder / "project.godot")) return path_beside(file, up + "project.godot");
  }
  return {};
}

}  // namespace

std::string path_from(const std::string& file, const std::string& target) {
  return whole_path(target).lexically_proximate(whole_path(file).parent_path()).generic_string();
}

std::string find_godot_resource(const std::string& scene, const std::string& written) {
  const bool rooted = written.starts_with(kResourceScheme);
  const std::string base = rooted ? godot_project_of(scene) : scene;
  const std::string path = path_beside(base, written.substr(rooted ? kResourceScheme.size() : 0));
  return !base.empty() && is_plain_file(path) ? path : std::string();
}

std::string godot_path_from(const std::string& file, const std::string& target) {
  const std::string project = godot_project_of(target);
  if (project.empty()) return path_from(file, target);
  return std::string(kResourceScheme) + path_from(project, target);
}

}  // namespace sortie::tiles
