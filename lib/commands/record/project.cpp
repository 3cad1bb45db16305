#include "commands/record/project.hpp"

#include <algorithm>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"
#include "project/project.hpp"

namespace sortie::record {
namespace {

std::string main_scene(Project& whole) {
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

std::string user_folder(Project& whole) {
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

std::string GameProject::file_of(std::string_view resource) const {
  constexpr std::string_view kScheme = "res://";
  if (!resource.starts_with(kScheme)) return {};
  return path_beside(settings->name(), resource.substr(kScheme.size()));
}

std::string GameProject::resource_of(const std::string& file) const {
  return godot_path_from(settings->name(), file);
}

GameProject open_game_project(const std::string& file, Files& files) {
  Project whole(files, file);
  const std::string& settings = whole.settings_path();
  if (settings.empty())
    fail_file(code::kMissingFile, file, "no folder above this file holds a project.godot");

  GameProject project{
      .settings = &files.read_text(settings),
      .folder = path_beside(settings, "."),
      .user_folder = user_folder(whole),
      .main_loop = std::string(whole.setting("application", "run/main_loop_type").text()),
      .major_version = whole.major_version()};
  if (project.main_loop.empty()) project.main_loop = "SceneTree";
  const Node rate =
      whole.setting("physics", project.major_version == 3 ? "common/physics_fps"
                                                          : "common/physics_ticks_per_second");
  project.tick_rate = static_cast<std::int64_t>(std::clamp(rate.number(60), 1.0, 10'000.0));
  const Node features = whole.setting("application", "config/features");
  const bool names_csharp = std::ranges::any_of(
      features.children(), [](const Node& feature) { return feature.text() == "C#"; });
  for (const std::string& own : whole.contents()) {
    if (!has_extension_among(own, {".gd", ".cs", ".tscn", ".scn", ".tres", ".res"})) continue;
    files.stream(own);
    // The .NET editor marks any project that it has built, and add-ons bring C# that goes unused.
    project.needs_dotnet |= names_csharp && own.ends_with(".cs") &&
                            !project.resource_of(own).starts_with("res://addons/");
  }
  return project;
}

std::string scene_to_play(const std::string& path, Files& files) {
  std::string named = disk().is_folder(path) ? path_beside("", path + "/project.godot") : path;
  const bool is_whole = file_name_of(named) == "project.godot";
  if (!is_whole && !has_extension_among(named, {".tscn", ".scn", ".escn"})) {
    fail_file(code::kUsage, path, "this is neither a Godot scene nor a project",
              "give a .tscn or .scn file, or the folder that holds project.godot");
  }
  files.stream(named);
  if (!is_whole) return named;
  Project whole(files, named);
  return main_scene(whole);
}

}  // namespace sortie::record
