#include "commands/record/play_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "project/engine_codes.hpp"

namespace sortie::record {
namespace {

using How = os::ChildEnd::How;

/// Empty unless `resource` is a file of the project.
std::string existing_file_of(const GameProject& project, std::string_view resource) {
  const std::string path = project.file_of(resource);
  return disk().is_plain_file(path) ? path : "";
}

Diagnostic diagnose_use(const DiagnosticCode& code, const Game& game, const Play& play,
                        const UnfaithfulUse& use, std::string message, std::string hint = {}) {
  const std::string file = existing_file_of(game.project(), use.resource);
  return diagnose_file(code, file.empty() ? play.scene : file, file.empty() ? 0 : use.line,
                       std::move(message), std::move(hint));
}

std::vector<UnfaithfulUse> uses_of(const Game& game, const Playthrough& played) {
  std::vector<UnfaithfulUse> uses = game.csharp_uses();
  uses.insert(uses.end(), played.report.uses.begin(), played.report.uses.end());
  return uses;
}

void report_engine_errors(const GameProject& project, const Play& play, const EngineRun& run,
                          Diagnostics& diagnostics) {
  constexpr std::size_t kMaxShown = 5;
  std::set<std::string_view> shown;
  for (const EngineMessage& error : run.errors) {
    if (shown.size() < kMaxShown && shown.insert(error.text).second)
      diagnostics.add(diagnose_engine_message(code::kEngineError, project, error, play.scene));
  }
}

void require_input_played(const Play& play, const Playthrough& played) {
  if (const auto& refusal = played.report.refusal; refusal && refusal->row < play.input.size())
    fail(code::kInvalidValue, play.input[refusal->row].action_span, refusal->message,
         refusal->hint);
  const std::string& unknown = played.take.unknown_action;
  if (unknown.empty()) return;
  fail(code::kInvalidValue, std::ranges::find(play.input, unknown, &InputRow::action)->action_span,
       "the project has no input action " + in_quotes(unknown),
       unknown.find(':') == std::string::npos ? suggestion(unknown, played.take.actions, "actions")
                                              : "keys, the mouse and clicks need Godot 4");
}

[[noreturn]] void fail_short_play(const Play& play, const Playthrough& played) {
  const os::ChildEnd& end = played.run.end;
  const std::int64_t last = played.take.ticks - 1;
  std::string message = last < 0
                            ? "the game did not start"
                            : fmt::format("the game quit after tick {} of {}", last, play.ticks);
  std::string hint;
  if (end.how == How::timed_out) {
    message =
        fmt::format("the game had not reached tick {} after {} s", play.ticks, played.timeout);
    hint = "look for a loop that never ends, or raise --timeout";
  } else if (end.how == How::crashed) {
    message = os::kIsWindows ? fmt::format("the engine crashed, with exception {:#x}",
                                           static_cast<std::uint32_t>(end.code))
                             : fmt::format("the engine crashed, with signal {}", end.code);
  } else if (end.how == How::never_started) {
    message = "cannot start the engine: " + std::generic_category().message(end.code);
  } else {
    if (end.code != 0) message += fmt::format(", with exit code {}", end.code);
    if (last >= 0) hint = fmt::format("if it is meant to, give --ticks {}", last);
  }
  if (last < 0 && play.is_captured) hint = "--capture needs a display to open its window on";
  fail_file(code::kGameFailed, play.scene, message, hint);
}

}  // namespace

Diagnostic diagnose_engine_message(const DiagnosticCode& code, const GameProject& project,
                                   const EngineMessage& message, const std::string& fallback_file) {
  // A built-in script is SCENE::ID, and its lines are not the scene file's.
  const std::string_view resource = message.script;
  const std::size_t mark = resource.find("::");
  const std::string file = existing_file_of(project, resource.substr(0, mark));
  return diagnose_file(code, file.empty() ? fallback_file : file,
                       file.empty() || mark != resource.npos ? 0 : message.line,
                       resource.empty()
                           ? message.text
                           : fmt::format("{} ({}:{})", message.text, resource, message.line));
}

void require_whole(const GameProject& project, const Play& play, const Playthrough& played,
                   Diagnostics& diagnostics) {
  if (const EngineMessage* failure = played.run.failure()) {
    Diagnostic found = diagnose_engine_message(code::kGameFailed, project, *failure, play.scene);
    if (failure->text.starts_with("No loader found") &&
        failure->text.find(".cs ") != std::string::npos)
      found.hint = "the project has C#, so it needs a .NET build of Godot";
    throw Error(std::move(found));
  }
  require_input_played(play, played);
  if (played.take.is_whole) return;
  report_engine_errors(project, play, played.run, diagnostics);
  fail_short_play(play, played);
}

void report_warnings(const Game& game, const Play& play, const Playthrough& played,
                     Diagnostics& diagnostics) {
  report_engine_errors(game.project(), play, played.run, diagnostics);
  for (const UnfaithfulUse& use : uses_of(game, played))
    diagnostics.add(diagnose_use(code::kUnfaithful, game, play, use, "the game " + use.cause));
  for (const std::string& glob : played.report.unmatched_nodes) {
    diagnostics.add(diagnose_file(code::kUnmatchedNodes, play.scene, 0,
                                  "no Node2D matches --nodes " + in_quotes(glob),
                                  "--nodes '*' follows them all"));
  }
  for (const std::string& group : played.report.unmatched_groups) {
    diagnostics.add(diagnose_file(code::kUnmatchedNodes, play.scene, 0,
                                  "no Node2D is in the group " + in_quotes(group)));
  }
}

Diagnostic diagnose_unrepeatable(const Game& game, const Play& play, const Playthrough& first,
                                 std::string_view other, const TakeDifference& difference) {
  const std::string message = fmt::format("{} differs: {}", other, difference.words);
  const std::vector<UnfaithfulUse> uses = uses_of(game, first);
  const auto is_earlier = [&](const UnfaithfulUse& use) { return use.tick <= difference.tick; };
  const auto likely = std::find_if(uses.rbegin(), uses.rend(), is_earlier);
  if (likely == uses.rend()) {
    return diagnose_file(code::kUnrepeatable, play.scene, 0, message,
                         "`sortie explain unrepeatable` has the usual causes");
  }
  return diagnose_use(code::kUnrepeatable, game, play, *likely, message,
                      "the likely cause is here, where the game " + likely->cause);
}

}  // namespace sortie::record
