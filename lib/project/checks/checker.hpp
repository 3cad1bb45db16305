#pragma once

#include <deque>
#include <unordered_set>

#include "formats/source/word_search.hpp"
#include "project/checks/codes.hpp"
#include "project/checks/report.hpp"
#include "project/script.hpp"
#include "project/tree.hpp"

// What the checks of a project share. Each check stays quiet where it cannot know.

namespace sortie::checks {

/// A GDScript file, or a script that is built into a scene or resource.
struct Script {
  const Source* source = nullptr;  ///< A built-in script has the name of the file that holds it.
  ScriptOutline outline;
  const Script* base = nullptr;
  /// Whether the script has a mistake, or extends one that cannot be read.
  bool is_unsure = false;
};

/// A script and those that it extends, nearest first.
struct ScriptChain {
  std::vector<const Script*> scripts;
  bool is_whole = true;  ///< Otherwise a part is unknown: it is C#, or missing, or has a mistake.

  [[nodiscard]] bool has_function(std::string_view name) const;
  [[nodiscard]] bool has_variable(std::string_view name) const;
};

/// Whether Godot needs a file to load the one that names it, or only may use it later.
enum class Need : bool { later, to_load };

/// A reference that Godot must finish loading first, so a ring of them cannot be loaded.
struct Prerequisite {
  std::string path;
  Span where;
};

class Checker {
 public:
  Checker(Files& job_files, const std::string& settings_path);

  void report(const DiagnosticCode& code, Span where, std::string message, std::string hint = {},
              std::string other_file = {});
  /// Runs a check of one file. An `Error` ends that check alone, and is reported unless the file
  /// that it lies in has had one.
  void attempt(const std::function<void()>& check);

  [[nodiscard]] bool holds(const std::string& path) const;
  /// A file of the project as `res://...`.
  [[nodiscard]] std::string resource_name(const std::string& path) const;

  /// Reports a path or uid, written at `where`, unless a file or folder is there. `path` is where
  /// the reference points, if a uid has settled that. Gives the file, or an empty string.
  std::string check_path(std::string_view written, Span where, Need need, std::string path = {});

  /// The scripts that a `script` property attaches. Null gives none.
  ScriptChain scripts_of(const GodotEntry* property);

  Files& files;
  Project project;
  ProjectReport result;
  int major_version = 4;
  std::vector<const Source*> settings;   ///< Those that parse.
  std::vector<const Source*> resources;  ///< The text scenes and resources that parse.
  std::deque<Script> scripts;
  std::unordered_map<std::string, const Script*> scripts_by_path;
  std::map<const GodotSection*, const Script*> built_in_scripts;
  std::map<std::string, const Script*, std::less<>> scripts_by_class;
  /// By a built-in script's source: the lines of its file that come before it.
  std::map<const Source*, std::int64_t> lines_before;
  std::map<std::string, std::vector<Prerequisite>> prerequisites;
  std::set<std::string> broken_files;
  std::set<std::string> spawned_scenes;  ///< Those that a script or a property names.
  std::vector<std::string> named_in_wrong_case;
  WordSearch words;

 private:
  std::string hint_for_missing(const std::string& path);
  void index_names();

  std::string folder_;  ///< What each path of the project starts with.
  std::unordered_set<std::string_view> held_;
  std::unordered_map<std::string, std::string> paths_by_lower_case_;
  std::unordered_map<std::string, std::vector<std::string>> paths_by_stem_;
  std::unordered_map<std::string, std::vector<std::string>> names_by_folder_;
};

/// The syntax, sections, ids and references of a text scene or resource.
void check_resource_file(Checker& checker, const Source& source);
/// The syntax of a settings or `.import` file, and the paths that settings give.
void check_settings_file(Checker& checker, const Source& source);
/// The paths that a section saves in variables of its script.
void check_exported_paths(Checker& checker, const GodotSection& section, const ScriptChain& chain);
void check_cycles(Checker& checker);
void check_uids(Checker& checker);

/// Links each script to its base, and checks its class name, paths and input actions.
void check_scripts(Checker& checker);

/// The nodes and connections of every scene, and each node path that is used in one.
void check_scenes(Checker& checker);

/// The files that `roots` lead to by any reference, string or class name, with `roots` themselves.
std::set<std::string> files_reached(Checker& checker, const std::vector<std::string>& roots);
void report_unused_files(Checker& checker);

}  // namespace sortie::checks
