// The checks of scripts that need no node tree.

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "project/checks/checker.hpp"

namespace sortie::checks {
namespace {

bool is_built_in_action(std::string_view action) {
  constexpr std::array<std::string_view, 17> kPlain{
      "accept", "select", "cancel", "left", "right", "up",   "down", "page_up", "page_down",
      "home",   "end",    "cut",    "copy", "paste", "undo", "redo", "menu"};
  constexpr std::array<std::string_view, 9> kFamilies{
      "focus_",         "text_",        "graph_",        "filedialog_",         "colorpicker_",
      "accessibility_", "close_dialog", "unicode_start", "swap_input_direction"};
  if (!action.starts_with("ui_")) return false;
  action.remove_prefix(3);
  return std::ranges::count(kPlain, action) > 0 ||
         std::ranges::any_of(kFamilies,
                             [&](std::string_view start) { return action.starts_with(start); });
}

/// Nothing if the actions cannot all be known.
std::optional<std::vector<std::string>> defined_actions(Checker& checker) {
  bool is_known = !checker.broken_files.contains(checker.project.settings_path());
  std::vector<std::string> actions;
  for (const Source* source : checker.settings) {
    for (const GodotSection& section : parse_godot_text(checker.files, *source)) {
      if (section.tag != "input") continue;
      for (const GodotEntry& entry : section.properties) actions.emplace_back(entry.key);
    }
  }
  for (const Script& script : checker.scripts) {
    is_known = is_known && !script.outline.computes_actions;
    const ScriptOutline::Names& added = script.outline.added_actions;
    actions.insert(actions.end(), added.begin(), added.end());
  }
  for (const std::string& path : checker.result.contents) {
    if (!is_known || !path.ends_with(".cs")) continue;
    checker.attempt([&] {
      is_known = checker.files.read_bytes(path).bytes().find("AddAction") == std::string_view::npos;
    });
  }
  std::ranges::sort(actions);
  return is_known ? std::optional(actions) : std::nullopt;
}

void check_actions(Checker& checker) {
  const auto actions = defined_actions(checker);
  if (!actions) return;
  for (const Script& script : checker.scripts) {
    std::set<std::string_view> reported;
    for (const auto& [name, where] : script.outline.actions) {
      if (std::ranges::binary_search(*actions, name) || is_built_in_action(name)) continue;
      if (script.outline.error || !reported.insert(name).second) continue;
      const auto near = checker.words.nearest(name, *actions);
      checker.report(code::kUnknownAction, where,
                     "the project has no input action " + in_quotes(name), did_you_mean(near),
                     checker.project.settings_path());
    }
  }
}

void register_class(Checker& checker, const Script& script) {
  const ScriptText& name = script.outline.class_name;
  if (name.text.empty() || checker.lines_before.contains(script.source)) return;
  const auto [first, is_new] = checker.scripts_by_class.emplace(name.text, &script);
  if (is_new) return;
  const std::string& other = first->second->source->name();
  checker.report(code::kDuplicateClass, name.where,
                 fmt::format("{} has the class_name {} too",
                             in_quotes(checker.resource_name(other)), name.text),
                 {}, other);
}

void link_to_base(Checker& checker, Script& script) {
  const ScriptOutline& outline = script.outline;
  const std::string& home = script.source->name();
  script.is_unsure |= outline.error || outline.extends_inner_class;
  if (outline.extends_inner_class) return;
  if (!outline.base_path.text.empty()) {
    const auto base =
        checker.scripts_by_path.find(checker.project.resolve(home, outline.base_path.text));
    if (base != checker.scripts_by_path.end()) script.base = base->second;
    script.is_unsure |= script.base == nullptr;
  } else if (const auto base = checker.scripts_by_class.find(outline.base_class.text);
             base != checker.scripts_by_class.end()) {
    script.base = base->second;
    checker.result.needs[home].push_back(script.base->source->name());
  }
  if (script.base == nullptr || checker.lines_before.contains(script.source)) return;
  const ScriptText& written =
      outline.base_path.text.empty() ? outline.base_class : outline.base_path;
  checker.prerequisites[home].push_back({script.base->source->name(), written.where});
}

void check_script_text(Checker& checker, const Script& script) {
  if (const std::optional<Diagnostic>& error = script.outline.error) {
    Diagnostic& own = checker.result.findings.emplace_back(ProjectFinding{*error}).diagnostic;
    const auto before = checker.lines_before.find(script.source);
    if (before != checker.lines_before.end()) own.position.line += before->second;
    return;
  }
  std::set<std::pair<std::string_view, bool>> seen;
  for (const ScriptPath& path : script.outline.paths) {
    if (!seen.emplace(path.text, path.is_needed_to_compile).second) continue;
    checker.spawned_scenes.insert(checker.check_path(
        path.text, path.where, path.is_needed_to_compile ? Need::to_load : Need::later));
  }
}

}  // namespace

void check_scripts(Checker& checker) {
  for (const Script& script : checker.scripts) register_class(checker, script);
  for (Script& script : checker.scripts) {
    link_to_base(checker, script);
    check_script_text(checker, script);
  }
  check_actions(checker);
}

}  // namespace sortie::checks
