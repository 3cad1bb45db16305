#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/source/diagnostics.hpp"

namespace sortie {

/// A string or a name in a script, decoded.
struct ScriptText {
  std::string text;
  Span where;
};

/// A file that a script names outright.
struct ScriptPath : ScriptText {
  bool is_needed_to_compile = false;  ///< By `preload` or `extends`.
};

/// A node that a script asks for, by `$Path`, `%Name` or `get_node("Path")`.
struct ScriptNodeUse : ScriptText {
  std::string_view function;  ///< Empty in the value of a member variable.
  bool always_runs = false;   ///< The engine itself runs the use, under no condition.
};

/// What a GDScript file declares and asks for, as far as its tokens show. Anything that the script
/// first tests for, with `has_node` or the like, is left out.
struct ScriptOutline {
  using Names = std::set<std::string, std::less<>>;

  std::optional<Diagnostic> error;  ///< The first mistake that the tokens alone prove.
  ScriptText class_name;
  ScriptText base_path;   ///< From `extends "path"`.
  ScriptText base_class;  ///< From `extends Name`.
  bool extends_inner_class = false;
  std::vector<std::string_view> functions;  ///< Sorted.
  std::vector<std::string_view> variables;  ///< Sorted.

  std::vector<ScriptPath> paths;
  std::vector<ScriptNodeUse> nodes;
  std::vector<ScriptText> actions;
  /// The codes of `# sortie: allow CODE`, each with its place.
  std::vector<ScriptText> allowed_codes;

  Names given_names;  ///< Those that the script gives to nodes.
  Names added_actions;
  bool computes_names = false;    ///< It gives a node a name that is not written out.
  bool computes_actions = false;  ///< It adds an action whose name is not written out.
  bool adds_nodes = false;
  bool moves_nodes = false;
};

/// `major_version` is Godot's. Never throws.
ScriptOutline outline_script(const Source& script, int major_version);

}  // namespace sortie
