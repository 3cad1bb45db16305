#include "project/checks/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/text.hpp"
#include "project/binary_resource.hpp"
#include "project/checks/checker.hpp"
#include "runtime/support/workers.hpp"

namespace sortie {
namespace checks {
namespace {

constexpr std::size_t kFilesAtOnce = 16;

/// Reads, and as far as can be parses, some files on all threads. Gives each script's outline.
std::vector<ScriptOutline> read_ahead(Checker& checker, std::span<const std::string> paths,
                                      Workers& workers) {
  std::vector<ScriptOutline> outlines(paths.size());
  // A file that another names stays loaded.
  const Span named_at = checker.files.read_bytes(checker.project.settings_path()).span(0, 0);
  in_pieces(&workers, paths.size(), kFilesAtOnce, [&](std::size_t begin, std::size_t end) {
    StringWriter unused;
    Files files = checker.files.fork(unused);
    for (std::size_t i = begin; i < end; ++i) {
      try {
        const Source& source = files.read_bytes(paths[i], named_at);
        if (project_role(paths[i]) == ProjectRole::script) {
          outlines[i] = outline_script(source, checker.major_version);
        } else {
          parse_godot_text(files, source);
        }
      } catch (const Error&) {
        continue;  // The file's own check meets the same error.
      }
    }
  });
  return outlines;
}

/// Null, with a warning, for a file past the limit on size, which Godot does not have.
const Source* read_for_check(Checker& checker, const std::string& path) {
  try {
    return &checker.files.read_bytes(path);
  } catch (const Error& error) {
    if (error.diagnostic().code != &code::kLimit) throw;
    checker.broken_files.insert(path);
    checker.result.findings.push_back(
        {diagnose_file(code::kUnreadFile, path, 0, error.what(), "it was not checked")});
    return nullptr;
  }
}

void add_script_file(Checker& checker, const Source& source, ScriptOutline outline) {
  Script& script = checker.scripts.emplace_back(Script{&source, {}, nullptr, true});
  checker.scripts_by_path[source.name()] = &script;
  refuse_lfs_pointer(source);
  require_utf8(source);
  script.outline = std::move(outline);
  script.is_unsure = false;
}

void check_uid_file(Checker& checker, const std::string& path) {
  const Source& source = checker.files.read_bytes(path);
  refuse_lfs_pointer(source);
  refuse_merge_marker(source,
                      std::min(source.bytes().find("<<<<<<<"), source.bytes().find("=======")));
}

void check_each_file(Checker& checker, int threads) {
  std::vector<std::string> paths;
  for (const std::string& path : checker.result.contents) {
    const ProjectRole role = project_role(path);
    // Godot does not read a sidecar whose file has gone.
    const bool is_import =
        path.ends_with(".import") && checker.holds(path.substr(0, path.rfind('.')));
    if (is_import || role == ProjectRole::scene || role == ProjectRole::resource ||
        role == ProjectRole::script) {
      paths.push_back(path);
    }
  }
  // A file is checked soon after it is read, while the processor still has it at hand.
  Workers workers(threads);
  const std::size_t batch = kFilesAtOnce * static_cast<std::size_t>(2 * threads - 1);
  std::vector<ScriptOutline> outlines;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (i % batch == 0) {
      outlines = read_ahead(checker, std::span(paths).subspan(i, std::min(batch, paths.size() - i)),
                            workers);
    }
    checker.attempt([&] {
      const Source* source = read_for_check(checker, paths[i]);
      if (source == nullptr) return;
      const ProjectRole role = project_role(paths[i]);
      if (role == ProjectRole::script)
        return add_script_file(checker, *source, std::move(outlines[i % batch]));
      (role == ProjectRole::sidecar ? check_settings_file : check_resource_file)(checker, *source);
      if (role == ProjectRole::scene) checker.project.scene(*source);
    });
  }
  for (const std::string& path : checker.project.uids().odd_uid_files)
    checker.attempt([&] { check_uid_file(checker, path); });
}

void apply_allow_comments(Checker& checker) {
  std::vector<std::string> warnings;
  for (const DiagnosticCode* code : code::kProjectCodes) {
    if (code->severity == Severity::warning) warnings.emplace_back(code->name);
  }
  std::set<std::tuple<std::string_view, std::int64_t, std::string_view>> allowed;
  for (const Script& script : checker.scripts) {
    const auto before = checker.lines_before.find(script.source);
    const std::int64_t shift = before == checker.lines_before.end() ? 0 : before->second;
    for (const auto& [name, where] : script.outline.allowed_codes) {
      allowed.emplace(script.source->name(), script.source->position(where.begin).line + shift,
                      name);
      if (std::ranges::count(warnings, name) > 0) continue;
      checker.report(code::kInvalidValue, where,
                     fmt::format("{} is not a warning that a script can allow", in_quotes(name)),
                     suggestion(name, warnings, "warnings"));
    }
  }
  for (ProjectFinding& finding : checker.result.findings) {
    const Diagnostic& found = finding.diagnostic;
    finding.is_allowed = allowed.contains({found.file, found.position.line, found.code->name});
  }
}

void find_unused_maps(Checker& checker) {
  std::vector<std::string> roots;
  std::set<std::string>& maps = checker.result.unused_maps;
  for (const std::string& path : checker.result.contents) {
    if (path.ends_with(".tmx") || path.ends_with(".tmj") || path.ends_with(".ldtk"))
      maps.insert(path);
    const ProjectRole role = project_role(path);
    if (role != ProjectRole::none && role != ProjectRole::sidecar) roots.push_back(path);
  }
  if (maps.empty()) return;
  for (const std::string& path : files_reached(checker, roots)) maps.erase(path);
}

ProjectReport run_checks(Files& files, const std::string& settings, ProjectCheckOptions options) {
  Checker checker(files, settings);
  checker.project.uids();
  checker.attempt([&] { checker.major_version = checker.project.major_version(); });
  checker.attempt([&] {
    for (const Source* source : checker.project.settings_files())
      checker.attempt([&] { check_settings_file(checker, *source); });
  });
  check_each_file(checker, options.threads);
  check_uids(checker);
  check_scripts(checker);
  check_cycles(checker);
  check_scenes(checker);
  find_unused_maps(checker);
  if (options.finds_unused) report_unused_files(checker);
  apply_allow_comments(checker);
  return std::move(checker.result);
}

}  // namespace
}  // namespace checks

const ProjectReport& check_project(Files& files, const std::string& settings_path,
                                   ProjectCheckOptions options) {
  return files.parsed<ProjectReport>(
      files.read_bytes(settings_path),
      [&](Files&) {
        StringWriter unused;
        Files own = files.fork(unused);
        return checks::run_checks(own, settings_path, options);
      },
      options.finds_unused ? "unused" : "");
}

ProjectRole project_role(std::string_view path) {
  using enum ProjectRole;
  if (path.ends_with(".gd")) return script;
  if (path.ends_with(".tscn")) return scene;
  if (path.ends_with(".tres")) return resource;
  if (path.ends_with(".import") || path.ends_with(".uid")) return sidecar;
  if (path.ends_with(".cs") || is_binary_resource(path)) return unread;
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == "project.godot" || name == "override.cfg" ? settings : none;
}

}  // namespace sortie
