#include "project/checks/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::checks {
namespace {

std::string lower_stem(const std::string& path) { return lower_case(stem_of(path)); }

/// How many bytes two paths share at their start and their end.
std::ptrdiff_t path_likeness(const std::string& a, const std::string& b) {
  return (std::ranges::mismatch(a, b).in1 - a.begin()) +
         (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

}  // namespace

bool ScriptChain::has_function(std::string_view name) const {
  return std::ranges::any_of(scripts, [&](const Script* script) {
    return std::ranges::binary_search(script->outline.functions, name);
  });
}

bool ScriptChain::has_variable(std::string_view name) const {
  return std::ranges::any_of(scripts, [&](const Script* script) {
    return std::ranges::binary_search(script->outline.variables, name);
  });
}

Checker::Checker(Files& job_files, const std::string& settings_path)
    : files(job_files),
      project(job_files, settings_path),
      folder_(settings_path.substr(0, settings_path.rfind('/') + 1)) {
  result.contents = project.contents();
  held_.insert(project.contents().begin(), project.contents().end());
}

void Checker::report(const DiagnosticCode& code, Span where, std::string message, std::string hint,
                     std::string other_file) {
  Diagnostic diagnostic = diagnose(code, where, std::move(message), std::move(hint));
  if (const auto before = lines_before.find(where.source); before != lines_before.end())
    diagnostic.position.line += before->second;
  result.findings.push_back({std::move(diagnostic), std::move(other_file)});
}

void Checker::attempt(const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    if (broken_files.insert(error.diagnostic().file).second)
      result.findings.push_back({error.diagnostic()});
  }
}

bool Checker::holds(const std::string& path) const { return held_.contains(path); }

std::string Checker::resource_name(const std::string& path) const {
  return "res://" + path.substr(path.starts_with(folder_) ? folder_.size() : 0);
}

void Checker::index_names() {
  if (!paths_by_lower_case_.empty()) return;
  for (const std::string& path : result.contents) {
    if (project_role(path) == ProjectRole::sidecar) continue;
    paths_by_lower_case_.emplace(lower_case(path), path);
    paths_by_stem_[lower_stem(path)].push_back(path);
    names_by_folder_[path.substr(0, path.rfind('/') + 1)].push_back(file_name_of(path));
  }
}

std::string Checker::hint_for_missing(const std::string& path) {
  constexpr std::size_t kMostCompared = 100;
  const auto is_loaded_alike = [&](const std::string& other) {
    return extension_of(other) == extension_of(path) ||
           (project_role(other) == project_role(path) && path_likeness(other, path) > 0 &&
            path_beside(other, ".") == path_beside(path, "."));
  };
  const std::string* best = nullptr;
  const std::vector<std::string>& namesakes = paths_by_stem_[lower_stem(path)];
  for (const std::string& other :
       std::span(namesakes).first(std::min(namesakes.size(), kMostCompared))) {
    if (!is_loaded_alike(other)) continue;
    if (best == nullptr || path_likeness(other, path) > path_likeness(*best, path)) best = &other;
  }
  if (best != nullptr) return did_you_mean(resource_name(*best));
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  const auto near = words.nearest(file_name_of(path), names_by_folder_[folder]);
  // The extension would make any two short names seem alike.
  const bool is_alike = near && extension_of(*near) == extension_of(path) &&
                        nearest_word(stem_of(path), std::array{stem_of(*near)});
  return is_alike ? did_you_mean(resource_name(folder + *near)) : "";
}

std::string Checker::check_path(std::string_view written, Span where, Need need, std::string path) {
  const std::string& home = where.source->name();
  const DiagnosticCode& code = need == Need::to_load ? code::kBrokenReference : code::kMissingPath;
  // What follows "::" is a resource inside the file.
  if (path.empty()) path = project.resolve(home, written.substr(0, written.find("::")));
  if (written.starts_with("uid://") && path.empty()) {
    report(code, where, "no file has the uid " + in_quotes(written),
           "its file, or the .uid or .import beside that, may not be committed");
    return {};
  }
  const bool is_there = project.is_file(path);
  if (is_there && holds(path)) {
    if (need == Need::to_load) result.needs[home].push_back(path);
    return path;
  }
  const std::string name = resource_name(path);
  const std::string_view scheme = scheme_of(written);
  // The engine makes these as it imports: its own cache, and a translation from a table.
  const bool is_made =
      name.starts_with("res://.godot/") || name.starts_with("res://.import/") ||
      (path.ends_with(".translation") && holds(path_beside(path, stem_of(stem_of(path)) + ".csv")));
  if (is_made || scheme == "user://" || (need == Need::later && files.system().is_folder(path)))
    return {};
  index_names();
  const auto twin = paths_by_lower_case_.find(lower_case(path));
  if (twin != paths_by_lower_case_.end() && twin->second != path) {
    named_in_wrong_case.push_back(twin->second);
    report(code, where, fmt::format("{} is in the wrong case", in_quotes(written)),
           fmt::format("it is spelt {}, and case counts once a game is exported",
                       in_quotes(resource_name(twin->second))));
  } else if (!is_there) {
    report(code, where, fmt::format("{} is not there", in_quotes(written)), hint_for_missing(path));
  } else if (need == Need::to_load) {
    const bool loads_as_it_is = project_role(path) != ProjectRole::none ||
                                path.ends_with(".json") || path.ends_with(".gdshader");
    report(loads_as_it_is ? code::kMissingPath : code, where,
           fmt::format("{} lies where Godot neither imports nor exports it", in_quotes(written)),
           "its folder is hidden, is outside the project, or holds a .gdignore");
  }
  return {};
}

ScriptChain Checker::scripts_of(const GodotEntry* property) {
  ScriptChain chain;
  if (property == nullptr || property->value.text() == "null") return chain;
  const GodotSection* section = godot_referred_section(files, property);
  const Script* script = nullptr;
  if (const auto own = built_in_scripts.find(section); own != built_in_scripts.end()) {
    script = own->second;
  } else if (const auto file = scripts_by_path.find(project.file_of(section).path);
             file != scripts_by_path.end()) {
    script = file->second;
  }
  chain.is_whole = script != nullptr;
  for (; script != nullptr && std::ssize(chain.scripts) < limits::kNesting; script = script->base) {
    chain.scripts.push_back(script);
    chain.is_whole = chain.is_whole && !script->is_unsure;
  }
  chain.is_whole = chain.is_whole && script == nullptr;
  return chain;
}

}  // namespace sortie::checks
