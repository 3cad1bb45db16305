// Which files lead to which, by any means that the game could have of naming one.

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "project/checks/checker.hpp"
#include "project/script_tokens.hpp"

namespace sortie::checks {
namespace {

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

/// Whether a file is text that can name others.
bool may_name_files(const std::string& path) {
  return has_extension(
      path, {".tscn",     ".tres",     ".godot",       ".cfg",    ".import",      ".cs",   ".json",
             ".csv",      ".gdshader", ".gdshaderinc", ".shader", ".gdextension", ".gltf", ".tmx",
             ".tmj",      ".tsx",      ".tsj",         ".ldtk",   ".world",       ".xml",  ".fnt",
             ".dialogue", ".dtl",      ".dch",         ".obj",    ".mtl"});
}

bool is_game_content(const std::string& path) {
  const ProjectRole role = project_role(path);
  return role == ProjectRole::scene || role == ProjectRole::resource ||
         role == ProjectRole::script ||
         has_extension(path,
                       {".scn",  ".res",   ".gdshader", ".png",  ".jpg", ".jpeg", ".webp", ".svg",
                        ".bmp",  ".tga",   ".wav",      ".ogg",  ".mp3", ".ogv",  ".ttf",  ".otf",
                        ".woff", ".woff2", ".glb",      ".gltf", ".fbx", ".obj"});
}

class ReachSearch {
 public:
  explicit ReachSearch(Checker& checker) : checker_(checker) {
    for (const std::string& path : checker.result.contents)
      paths_by_name_.emplace(file_name_of(path), &path);
  }

  std::set<std::string> run(const std::vector<std::string>& roots) && {
    for (const std::string& path : roots) reach(path);
    while (!waiting_.empty()) {
      const std::string path = std::move(waiting_.back());
      waiting_.pop_back();
      reach(path + ".import");
      if (path.ends_with(".translation")) reach(path_beside(path, stem_of(stem_of(path)) + ".csv"));
      try {
        if (path.ends_with(".gd")) follow_script(checker_.files.read_bytes(path));
        if (may_name_files(path)) follow_text(checker_.files.read_bytes(path));
      } catch (const Error&) {
        continue;  // A file that cannot be read leads nowhere.
      }
    }
    return std::move(reached_);
  }

 private:
  void reach(const std::string& path) {
    if (checker_.holds(path) && reached_.insert(path).second) waiting_.push_back(path);
  }

  /// A string may be a path, or the start of the paths that a script builds, or a file's name.
  void follow_string(const std::string& home, std::string_view text, bool may_be_start) {
    constexpr std::size_t kLongestPath = 1024;
    if (text.starts_with('*')) text.remove_prefix(1);
    if (text.empty() || text.size() > kLongestPath) return;
    if (text.starts_with("uid://")) return reach(checker_.project.resolve(home, text));
    if (!text.starts_with("res://")) {
      const std::string name = file_name_of(text);
      const auto [first, end] = paths_by_name_.equal_range(name);
      if (first == end) return;
      const std::string beside = checker_.project.resolve(home, text);
      if (checker_.holds(beside)) return reach(beside);
      for (auto at = first; at != end; ++at) reach(*at->second);
      paths_by_name_.erase(name);
      return;
    }
    const std::string path = checker_.project.resolve(home, text.substr(0, text.find(':', 4)));
    if (checker_.holds(path)) return reach(path);
    text = text.substr(0, text.find_first_of("%{*"));
    if (!may_be_start || text == "res://") return;
    const std::string start = checker_.project.resolve(home, text);
    if (!starts_.insert(start).second) return;
    const std::vector<std::string>& all = checker_.result.contents;
    for (auto at = std::ranges::lower_bound(all, start); at != all.end() && at->starts_with(start);
         ++at)
      reach(*at);
  }

  void follow_class(std::string_view name) {
    const auto script = checker_.scripts_by_class.find(name);
    if (script != checker_.scripts_by_class.end()) reach(script->second->source->name());
  }

  void follow_script(const Source& source) {
    for (const ScriptToken& token : script_tokens(source.bytes())) {
      if (token.kind == ScriptToken::Kind::name) follow_class(token.text);
      if (token.is_quoted()) follow_string(source.name(), token.value(), true);
    }
  }

  void follow_text(const Source& source) {
    const std::string& home = source.name();
    // Settings name folders for the editor's sake, and Godot 3 lists every class there.
    const bool is_settings = project_role(home) == ProjectRole::settings;
    const bool is_word_list = has_extension(home, {".obj", ".mtl", ".csv", ".dialogue", ".dtl"});
    const std::string_view text = source.bytes();
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t end =
          std::min(text.find_first_of(is_word_list ? "\" ,\r\n" : "\"\n", at), text.size());
      std::string_view piece = text.substr(at, end - at);
      if (piece.ends_with('\\')) piece.remove_suffix(1);
      if (piece.find_first_of("./") != piece.npos) follow_string(home, piece, !is_settings);
      at = end + 1;
    }
    if (project_role(home) != ProjectRole::scene && project_role(home) != ProjectRole::resource)
      return;
    for (const GodotSection& section : parse_godot_text(checker_.files, source)) {
      const auto script = checker_.built_in_scripts.find(&section);
      if (script != checker_.built_in_scripts.end()) follow_script(*script->second->source);
    }
  }

  Checker& checker_;
  std::multimap<std::string, const std::string*> paths_by_name_;
  std::set<std::string> reached_;
  std::set<std::string> starts_;
  std::vector<std::string> waiting_;
};

}  // namespace

std::set<std::string> files_reached(Checker& checker, const std::vector<std::string>& roots) {
  return ReachSearch(checker).run(roots);
}

void report_unused_files(Checker& checker) {
  std::vector<std::string> roots = checker.named_in_wrong_case;
  for (const std::string& path : checker.result.contents) {
    const std::string name = checker.resource_name(path);
    // The engine finds C# classes and extensions by itself.
    if (project_role(path) == ProjectRole::settings || name == "res://default_bus_layout.tres" ||
        name == "res://export_presets.cfg" || has_extension(path, {".cs", ".gdextension"})) {
      roots.push_back(path);
    }
  }
  const std::set<std::string> reached = files_reached(checker, roots);
  for (const std::string& path : checker.result.contents) {
    if (reached.contains(path) || !is_game_content(path)) continue;
    checker.result.findings.push_back(
        {diagnose_file(code::kUnusedFile, path, 0, "nothing leads to this file")});
  }
}

}  // namespace sortie::checks
