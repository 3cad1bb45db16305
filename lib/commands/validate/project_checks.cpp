#include "commands/validate/project_checks.hpp"

#include <algorithm>
#include <deque>

#include "commands/validate/engine_check.hpp"
#include "formats/files/paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/godot/value_check.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/kind.hpp"
#include "load/level/codes.hpp"
#include "os/platform.hpp"
#include "project/paths.hpp"

namespace sortie {
namespace {

std::size_t path_steps(std::string_view path) { return std::ranges::count(path, '/') + 1; }

bool is_loadable(ProjectRole role) {
  return role != ProjectRole::none && role != ProjectRole::settings && role != ProjectRole::sidecar;
}

/// Whether a file could be sortie's own data, which a project may keep anywhere.
bool may_be_own_data(const std::string& path) {
  return has_known_extension(path) && !path.ends_with(".png") && !path.ends_with(".txt") &&
         !path.ends_with(".tscn");
}

/// Whether a finding of the level reader is about something that the project's check judges.
bool is_left_to_the_project(const Diagnostic& found) {
  return found.code == &code::kSyntax || found.code == &code::kEncoding ||
         found.code == &code::kInvalidValue ||
         (found.code == &code::kLimit && found.message.starts_with("the file is larger"));
}

}  // namespace

ProjectChecks::ProjectChecks(const ValidateJob& job, std::span<Candidate> candidates,
                             Context& context)
    : job_(job) {
  struct Folder {
    CheckedProject* project = nullptr;
    std::string start;  ///< The folder as the project's report spells it.
  };
  std::map<std::string, Folder> folders;
  for (Candidate& candidate : candidates) {
    const std::string& path = candidate.file.path;
    if (path == "-") continue;
    const std::string name = file_name_of(path);
    const auto [folder, is_new] = folders.try_emplace(path.substr(0, path.size() - name.size()));
    if (const std::string settings = is_new ? godot_project_of(context.files, path) : "";
        !settings.empty()) {
      const std::string own = path_beside(settings, path_from(settings, folder->first + "x"));
      folder->second = {&projects_[settings], own.substr(0, own.size() - 1)};
      projects_[settings].folder = settings.substr(0, settings.rfind('/') + 1);
    }
    CheckedProject* project = folder->second.project;
    if (project == nullptr) continue;
    const std::string own = folder->second.start + name;
    candidate.in_project = true;
    project->members[own] = {&candidate,
                             candidate.depth + path_steps(project->folder) > path_steps(own)};
  }
  for (auto& [settings, project] : projects_) check(settings, project, context);
}

void ProjectChecks::check(const std::string& settings, CheckedProject& project,
                          Context& context) const {
  const bool has_godot_files = std::ranges::any_of(project.members, [](const auto& member) {
    return project_role(member.first) != ProjectRole::none;
  });
  if (!has_godot_files) return;
  std::vector<std::string> loadable;
  project.report =
      &check_project(context.files, settings, {job_.unused, os::thread_count(job_.threads)});
  for (const auto& [path, member] : project.members) {
    Candidate& candidate = *member.candidate;
    const bool is_seen = std::ranges::binary_search(project.report->contents, path);
    if (is_seen) candidate.role = project_role(path);
    if (is_loadable(candidate.role) && !path.ends_with(".cs")) loadable.push_back(path);
    if (!member.is_in_whole || candidate.role != ProjectRole::none) continue;
    const bool is_map = path.ends_with(".tmx") || path.ends_with(".tmj") || path.ends_with(".ldtk");
    candidate.is_unlisted = !may_be_own_data(path);
    candidate.passed_over = is_map && (!is_seen || project.report->unused_maps.contains(path));
  }
  if (job_.in_engine)
    project.engine_findings = check_in_engine(job_, settings, loadable, *project.report, context);
}

void ProjectChecks::add_findings(const CheckedProject& project) const {
  const ProjectReport& report = *project.report;
  // An error in a file that a candidate loads is that candidate's error too.
  std::map<std::string_view, const Member*> users;
  std::deque<std::string_view> waiting;
  for (const auto& [path, member] : project.members) {
    users[path] = &member;
    waiting.push_back(path);
  }
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto needs = report.needs.find(std::string(waiting.front()));
    if (needs == report.needs.end()) continue;
    for (const std::string& path : needs->second) {
      if (users.emplace(path, users[waiting.front()]).second) waiting.push_back(path);
    }
  }
  const auto member_at = [&](const std::string& path) -> const Member* {
    const auto found = project.members.find(path);
    return found == project.members.end() ? nullptr : &found->second;
  };
  const auto is_addon = [&](const std::string& path) {
    return path.starts_with(project.folder + "addons/");
  };

  std::map<const Member*, std::vector<Diagnostic>> found;
  bool has_errors = false;
  const auto add = [&](const ProjectFinding& finding) {
    Diagnostic diagnostic = finding.diagnostic;
    std::string path = diagnostic.file;
    if (project_role(path) == ProjectRole::sidecar && member_at(path) == nullptr)
      path.resize(path.rfind('.'));
    const bool is_warning = diagnostic.severity == Severity::warning;
    if (finding.is_allowed && is_warning && !job_.warnings.denied.contains(diagnostic.code->name))
      return;
    const Member* own = member_at(path);
    if (is_warning && is_addon(path) && (own == nullptr || own->is_in_whole)) return;
    if (own != nullptr) diagnostic.file.replace(0, path.size(), own->candidate->file.path);
    if (own == nullptr &&
        is_excluded(job_.excluded, path, path_steps(path) + 1 - path_steps(project.folder))) {
      return;
    }
    if (own == nullptr) own = member_at(finding.other_file);
    if (own == nullptr && !is_warning && users.contains(path)) own = users[path];
    if (own == nullptr) return;
    has_errors = has_errors || !is_warning;
    found[own].push_back(std::move(diagnostic));
  };
  std::ranges::for_each(report.findings, add);
  std::ranges::for_each(project.engine_findings, add);

  for (const auto& [path, member] : project.members) {
    Candidate& candidate = *member.candidate;
    const bool is_in_whole = member.is_in_whole;
    const bool drops_warnings = is_in_whole && is_addon(path);
    candidate.file.drop_if([&](const Diagnostic& each) {
      // A missing file is one of those errors, and a whole project's report names the binary ones.
      const bool is_said = each.code == &code::kMissingResource && (has_errors || is_in_whole);
      return (candidate.role == ProjectRole::scene && (is_said || is_left_to_the_project(each))) ||
             (drops_warnings && each.code->severity == Severity::warning);
    });
    const auto own = found.find(&member);
    if (own == found.end()) continue;
    Diagnostics merged;
    merged.follow({job_.warnings.allowed, job_.warnings.denied});
    std::set<std::pair<std::string, std::int64_t>> lines;
    for (const Diagnostic& each : own->second) {
      if (each.severity == Severity::error) lines.emplace(each.file, each.position.line);
      merged.add(each);
    }
    for (const Diagnostic& each : candidate.file.shown) {
      if (!lines.contains({each.file, each.position.line})) merged.add(each);
    }
    candidate.file = {candidate.file.path, merged.sorted(), merged.errors(), merged.warnings()};
    if (!candidate.file.shown.empty()) candidate.passed_over = false;
  }
}

void ProjectChecks::add_findings() {
  for (const auto& [settings, project] : projects_) {
    if (project.report != nullptr) add_findings(project);
  }
}

bool is_json_for_godot(const std::string& path, Files& files) {
  try {
    const Source& source = files.read_text(path);
    const Input input{path, &source, godot_value(files, check_godot_json(source))};
    return std::ranges::none_of(kinds(), [&](const Kind& kind) {
      return same_word(input.root["kind"].text(), kind.name) || kind.recognises(input);
    });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace sortie
