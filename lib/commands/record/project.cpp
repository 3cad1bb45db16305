#include "commands/record/project.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "project/paths.hpp"
#include "project/project.hpp"

namespace sortie::record {
namespace {

namespace fs = std::filesystem;

std::string main_scene(sortie::Project& whole) {
  const Node named = whole.setting("application", "run/main_scene");
  const std::string written(named.text());
  if (written.empty()) {
    fail_file(code::kMissingKey, whole.settings_path(), "the project has no main scene",
              "name a scene to record");
  }
  std::string scene = whole.find(whole.settings_path(), written);
  if (scene.empty()) fail(code::kMissingFile, named.span(), "the main scene is not there");
  return scene;
}

std::string user_folder(sortie::Project& whole) {
  const auto setting = [&](std::string_view key) { return whole.setting("application", key); };
  const auto as_folder = [](std::string_view name, std::string_view refused) {
    std::string folder(trimmed(name));
    std::ranges::replace_if(
        folder, [&](char c) { return refused.find(c) != refused.npos; }, '-');
    return folder;
  };
  const std::string name = as_folder(setting("config/name").text(), ":*?\"<>|/\\");
  if (!setting("config/use_custom_user_dir").boolean()) return "godot/app_userdata/" + name;
  const std::string custom = as_folder(setting("config/custom_user_dir_name").text(), ":*?\"<>|");
  return custom.empty() || custom.find("..") != std::string::npos ? name : custom;
}

bool has_extension_among(const std::string& path,
                         std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

}  // namespace

std::string Project::scene_resource() const { return godot_path_from(settings->name(), scene); }

Project open_project(const std::string& path, Files& files) {
  const std::string named =
      disk().is_folder(path) ? path_beside("", path + "/project.godot") : path;
  const bool is_whole = file_name_of(named) == "project.godot";
  if (!is_whole && !has_extension_among(named, {".tscn", ".scn", ".escn"})) {
    fail_file(code::kUsage, path, "this is neither a Godot scene nor a project",
              "give a .tscn or .scn file, or the folder that holds project.godot");
  }
  files.stream(named);
  sortie::Project whole(files, named);
  const std::string& settings = whole.settings_path();
  if (settings.empty())
    fail_file(code::kMissingFile, path, "no folder above this scene holds a project.godot");

  Project project{.settings = &files.read_text(settings), .folder = path_beside(settings, ".")};
  project.scene = is_whole ? main_scene(whole) : named;
  project.user_folder = user_folder(whole);
  project.major_version = whole.major_version();
  const Node rate =
      whole.setting("physics", project.major_version == 3 ? "common/physics_fps"
                                                          : "common/physics_ticks_per_second");
  project.tick_rate = static_cast<std::int64_t>(std::clamp(rate.number(60), 1.0, 10'000.0));
  for (const std::string& file : whole.contents()) {
    if (has_extension_among(file, {".gd", ".cs", ".tscn", ".scn", ".tres", ".res"}))
      files.stream(file);
  }
  return project;
}

bool needs_import(const Project& project, Files& files) {
  const std::vector<std::string> own = sortie::Project(files, project.settings->name()).contents();
  if (project.major_version == 3) {
    return !disk().is_folder(project.folder + "/.import") &&
           std::ranges::any_of(own,
                               [](const std::string& file) { return file.ends_with(".import"); });
  }
  const std::string classes = project.folder + "/.godot/global_script_class_cache.cfg";
  if (!disk().is_plain_file(classes)) return true;

  std::error_code error;
  auto imported = fs::last_write_time(native_path(classes), error);
  for (const std::string& cache :
       disk().expand_path_glob(project.folder + "/.godot/editor/filesystem_cache*")) {
    imported = std::max(imported, fs::last_write_time(native_path(cache), error));
  }
  // The engine reads scenes, data and scripts as they are, but takes class names from its cache.
  return std::ranges::any_of(own, [&](const std::string& file) {
    if (fs::last_write_time(native_path(file), error) <= imported) return false;
    if (file.ends_with(".gd"))
      return files.read_bytes(file).bytes().find("class_name") != std::string_view::npos;
    return !has_extension_among(
        file, {".tscn", ".tres", ".json", ".csv", ".md", ".txt", ".godot", ".uid"});
  });
}

}  // namespace sortie::record
