#include "commands/validate/engine_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/record/copy/cache_files.hpp"
#include "commands/record/game.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"
#include "project/checks/codes.hpp"
#include "project/engine_codes.hpp"

namespace sortie {
namespace {

/// One of the engine's errors, at the best place that is known for it.
struct LoadError {
  std::string text;
  std::string file;  ///< As `res://...`.
  std::int64_t line = 0;
  std::string loaded;  ///< The file that the engine was asked for.
};

/// The text parser gives its place in the message, as "res://a.tscn:4 - ..." or
/// "... [Resource file res://a.tscn:4]".
LoadError placed_error(const record::EngineMessage& message, const std::string& loaded) {
  LoadError error{message.text, loaded, 0, loaded};
  if (const std::size_t inner = message.script.find("::"); inner != std::string::npos) {
    error.file = message.script.substr(0, inner);
    error.text += fmt::format(" (line {} of a built-in script)", message.line);
  } else if (!message.script.empty()) {
    error.file = message.script;
    error.line = message.line;
  }
  constexpr std::string_view kLabel = " [Resource file ";
  const std::string_view text = message.text;
  std::string_view place;
  std::string_view rest;
  if (const std::size_t dash = text.find(" - "); text.starts_with("res://") && dash != text.npos) {
    place = text.substr(0, dash);
    rest = text.substr(dash + 3);
  } else if (const std::size_t label = text.find(kLabel); label != text.npos) {
    place = text.substr(label + kLabel.size(), text.size() - label - kLabel.size() - 1);
    rest = text.substr(0, label);
  }
  const std::size_t colon = place.rfind(':');
  const auto line = parse_integer(place.substr(colon + 1));
  if (!line || !place.starts_with("res://")) return error;
  return {std::string(rest), std::string(place.substr(0, colon)), *line, loaded};
}

/// Whether `text` names one of `files` other than `own`. A name may hold spaces, so each place
/// where it could end is tried.
bool names_one_of(std::string_view text, const std::set<std::string, std::less<>>& files,
                  std::string_view own) {
  for (std::size_t at = text.find("res://"); at != text.npos; at = text.find("res://", at + 1)) {
    for (std::size_t end = at; end != text.npos;) {
      end = text.find_first_of(" .,:'\")", end + 1);
      const std::string_view name = text.substr(at, end - at);
      if (name != own && files.contains(name)) return true;
    }
  }
  return false;
}

/// Godot follows an error with one for each file that it then fails to load.
std::vector<LoadError> without_consequences(std::vector<LoadError> errors,
                                            const std::set<std::string, std::less<>>& known) {
  const auto is_secondary = [](const LoadError& error) {
    return error.text.find("depended scripts") != std::string::npos ||
           error.text.find("Could not resolve") != std::string::npos;
  };
  std::set<std::string, std::less<>> broken = known;
  std::set<std::string> explained;  // The files whose load met an error that has a line.
  bool has_broken_script =
      std::ranges::any_of(known, [](auto& file) { return file.ends_with(".gd"); });
  for (const LoadError& error : errors) {
    if (error.line == 0) continue;
    broken.insert(error.file);
    explained.insert(error.file);
    explained.insert(error.loaded);
    has_broken_script = has_broken_script || (error.file.ends_with(".gd") && !is_secondary(error));
  }
  std::set<std::tuple<std::string, std::int64_t, std::string>> seen;
  std::erase_if(errors, [&](const LoadError& error) {
    if (known.contains(error.file) || (has_broken_script && is_secondary(error))) return true;
    if (names_one_of(error.text, broken, error.file)) return true;
    if (error.line > 0) return !seen.emplace(error.file, error.line, error.text).second;
    broken.insert(error.file);
    const bool is_first = explained.insert(error.loaded).second;
    return !is_first;
  });
  return errors;
}

/// Loads files from the front of `left`, and takes them off it. A crash ends the run at one file.
void load_some(record::Game& game, std::span<const std::string>& left,
               std::vector<LoadError>& errors) {
  std::string list;
  for (const std::string& name : left) list += name + '\n';
  record::write_afresh(game.scratch() + "/files.txt", list);
  record::remove_entry(game.scratch() + "/progress");
  const record::EngineRun run = game.run_script(embedded_file(fmt::format(
      "lib/commands/validate/assets/load_all_godot{}.gd", game.project().major_version)));
  const std::size_t done =
      std::min(record::read_start(game.scratch() + "/progress").size(), left.size());
  for (const record::EngineMessage& message : run.errors) {
    const auto mark = static_cast<std::size_t>(message.tick);
    if (mark <= left.size())
      errors.push_back(placed_error(message, mark == 0 ? "res://project.godot" : left[mark - 1]));
  }
  if (done < left.size() && run.end.how != os::ChildEnd::How::crashed) {
    fail_file(code::kGameFailed, game.project().settings->name(),
              fmt::format("the engine {} before it had loaded {}",
                          run.end.how == os::ChildEnd::How::timed_out ? "ran out of time" : "quit",
                          left[done]),
              "an autoload or an _init may never end, or may quit; --exclude leaves a file out");
  }
  if (done < left.size())
    errors.push_back({"the engine crashed as it loaded this file", left[done], 1, left[done]});
  left = left.subspan(std::min(done + 1, left.size()));
}

}  // namespace

std::vector<ProjectFinding> check_in_engine(const ValidateJob& job, const std::string& settings,
                                            std::span<const std::string> paths,
                                            const ProjectReport& report, Context& context) {
  const auto breaks_settings = [&](const ProjectFinding& finding) {
    return finding.diagnostic.file == settings && finding.diagnostic.code == &code::kSyntax &&
           finding.diagnostic.severity == Severity::error;
  };
  if (std::ranges::any_of(report.findings, breaks_settings)) return {};

  const record::GameProject project = record::open_game_project(settings, context.files);
  std::set<std::string, std::less<>> known;
  for (const auto& [diagnostic, other_file, is_allowed] : report.findings) {
    if (diagnostic.severity != Severity::error) continue;
    known.insert(project.resource_of(diagnostic.file));
    if (diagnostic.code == &code::kDuplicateClass) known.insert(project.resource_of(other_file));
  }
  std::vector<std::string> names;
  for (const std::string& path : paths) names.push_back(project.resource_of(path));
  std::erase_if(names, [&](const std::string& name) { return known.contains(name); });

  record::Game game(project, {job.engine, {}, {}, {job.output}}, context.notes);
  std::vector<LoadError> errors;
  constexpr int kMostCrashes = 10;
  std::span<const std::string> left = names;
  for (int runs = 0; runs == 0 || !left.empty(); ++runs) {
    if (runs == kMostCrashes)
      fail_file(code::kGameFailed, settings,
                "the engine keeps crashing, last at " + errors.back().file);
    load_some(game, left, errors);
  }

  std::vector<ProjectFinding> findings;
  for (LoadError& error : without_consequences(std::move(errors), known)) {
    findings.push_back({diagnose_file(code::kLoadFailed, project.file_of(error.file), error.line,
                                      std::move(error.text)),
                        project.file_of(error.loaded)});
  }
  return findings;
}

}  // namespace sortie
