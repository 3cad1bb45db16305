#include "project/paths.hpp"

#include <filesystem>

#include "formats/files/paths.hpp"
#include "formats/source/diagnostics.hpp"
#include "os/native_path.hpp"

namespace sortie {
namespace {

constexpr std::string_view kResourceScheme = "res://";

std::filesystem::path whole_path(const std::string& path) {
  return std::filesystem::absolute(native_path(path)).lexically_normal();
}

std::string project_above(const FileSystem& system, const std::string& file) {
  if (file.starts_with(kResourceScheme)) return std::string(kResourceScheme) + "project.godot";
  return nearest_above(system, file, "project.godot");
}

}  // namespace

std::string nearest_above(const FileSystem& system, const std::string& file,
                          const std::string& name) {
  std::string up;
  for (auto folder = whole_path(file); folder.has_relative_path(); up += "../") {
    folder = folder.parent_path();
    std::string found = path_beside(file, up + name);
    if (system.is_plain_file(found) || system.is_folder(found)) return found;
  }
  return {};
}

std::string godot_project_of(const Files& files, const std::string& file) {
  return project_above(files.system(), file);
}

std::string path_from(const std::string& file, const std::string& target) {
  return whole_path(target).lexically_proximate(whole_path(file).parent_path()).generic_string();
}

std::string path_in_project(const Files& files, const std::string& file, std::string_view written,
                            Span where) {
  if (!written.starts_with(kResourceScheme)) return path_beside(file, written);
  const std::string project = godot_project_of(files, file);
  if (project.empty()) {
    fail(code::kMissingFile, where, "no folder above this file holds a project.godot",
         "res:// stands for that folder");
  }
  return path_beside(project, written.substr(kResourceScheme.size()));
}

std::string godot_path_from(const std::string& file, const std::string& target) {
  const std::string project = project_above(disk(), target);
  if (project.empty()) return path_from(file, target);
  return std::string(kResourceScheme) + path_from(project, target);
}

}  // namespace sortie
