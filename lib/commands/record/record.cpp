#include "commands/record/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "commands/open_run.hpp"
#include "commands/record/engine.hpp"
#include "commands/record/input_track.hpp"
#include "commands/record/take.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/embedded.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "os/platform.hpp"
#include "project/engine_codes.hpp"
#include "project/project.hpp"

namespace sortie {
namespace {

using record::ActionChange;
using record::EngineMessage;
using record::EngineRun;
using record::Take;
using How = os::ChildEnd::How;

/// The engine, set up to play one scene any number of times.
class Recorder {
 public:
  Recorder(const RecordJob& job, const record::Project& project, Context& context)
      : job_(job),
        project_(project),
        context_(context),
        input_(job.input.empty() ? std::vector<ActionChange>()
                                 : record::read_input_track(job.input, context.files)),
        timeout_(job.timeout.value_or(
            60 + std::floor(static_cast<double>(job.ticks) / project.tick_rate))),
        engine_(job.engine, project) {
    const auto change_json = [](const ActionChange& change) {
      return Json::array({change.tick, change.action, change.strength});
    };
    write_scratch("job.json", json_line({{"scene", project.scene_resource()},
                                         {"ticks", job.ticks},
                                         {"seed", std::to_string(job.seed)},
                                         {"events", job.outputs.reads_events() || job.repeat > 1},
                                         {"nodes", job.nodes},
                                         {"groups", job.groups},
                                         {"input", json_list(input_, change_json)}}));
    write_scratch("recorder.gd",
                  embedded_file(fmt::format("lib/commands/record/assets/recorder_godot{}.gd",
                                            project.major_version)));
    write_scratch("watcher.gd", embedded_file("lib/commands/record/assets/watcher_godot4.gd"));
    // The cases of a suite run side by side, and one import serves them all.
    struct Imported {};
    context.files.parsed<Imported>(*project.settings, [&](Files&) {
      if (record::needs_import(project, context.files)) import();
      return Imported{};
    });
  }

  Take take(bool reports_errors) {
    std::filesystem::remove(native_path(engine_.scratch("take")));
    const EngineRun run = engine_.play(engine_.scratch("recorder.gd"), timeout_);
    if (run.script_error) throw Error(diagnostic_of(code::kGameFailed, *run.script_error));
    Take take = record::read_take(engine_.scratch("take"), project_.scene, run);
    if (!take.unknown_action.empty()) {
      fail(code::kInvalidValue,
           std::ranges::find(input_, take.unknown_action, &ActionChange::action)->action_span,
           "the project has no input action " + in_quotes(take.unknown_action),
           suggestion(take.unknown_action, take.actions, "actions"));
    }
    if (reports_errors || !take.is_whole) report_errors(run);
    if (!take.is_whole) {
      fail_run(
          run,
          take.ticks == 0
              ? "the game did not start"
              : fmt::format("the game quit after tick {} of {}", take.ticks - 1, job_.ticks),
          take.ticks == 0 ? "" : fmt::format("if it is meant to, give --ticks {}", take.ticks - 1));
    }
    if (take.trace->ids().empty()) {
      fail_file(code::kUsage, project_.scene, "there was no node to follow",
                job_.nodes.empty() && job_.groups.empty()
                    ? "no Node2D below the root is a body or an area, or has a script; choose with "
                      "--nodes or --group"
                    : "no Node2D matches --nodes or --group; --nodes '*' follows them all");
    }
    return take;
  }

 private:
  void write_scratch(std::string_view name, std::string_view bytes) const {
    std::ofstream file(native_path(engine_.scratch(name)), std::ios::binary);
    if (!(file << bytes).flush())
      fail_file(code::kIo, engine_.scratch(name), "cannot write this temporary file");
  }

  void import() const {
    constexpr double kImportSeconds = 600;
    context_.notes.write("importing the project first\n");
    const EngineRun run = engine_.import(job_.timeout.value_or(kImportSeconds));
    if (run.end.how == How::timed_out) {
      fail_file(code::kGameFailed, project_.settings->name(),
                "the engine ran out of time as it imported the project", "raise --timeout");
    }
  }

  [[nodiscard]] Diagnostic diagnostic_of(const DiagnosticCode& code,
                                         const EngineMessage& message) const {
    const std::string& settings = project_.settings->name();
    const std::string file = Project(context_.files, settings).find(settings, message.script);
    return diagnose_file(
        code, file.empty() ? project_.scene : file, file.empty() ? 0 : message.line,
        message.script.empty()
            ? message.text
            : fmt::format("{} ({}:{})", message.text, message.script, message.line));
  }

  void report_errors(const EngineRun& run) const {
    for (const EngineMessage& error : run.errors)
      context_.diagnostics.add(diagnostic_of(code::kEngineError, error));
  }

  [[noreturn]] void fail_run(const EngineRun& run, std::string if_it_quit, std::string hint) const {
    std::string message = std::move(if_it_quit);
    if (run.end.how != How::exited) hint.clear();
    if (run.end.how == How::timed_out) {
      message = fmt::format("the game had not reached tick {} after {} s", job_.ticks, timeout_);
      hint = "look for a loop that never ends, or raise --timeout";
    } else if (run.end.how == How::crashed) {
      message = os::kIsWindows ? fmt::format("the engine crashed, with exception {:#x}",
                                             static_cast<std::uint32_t>(run.end.code))
                               : fmt::format("the engine crashed, with signal {}", run.end.code);
    } else if (run.end.how == How::never_started) {
      message = "cannot start the engine: " + std::generic_category().message(run.end.code);
    } else if (run.end.code != 0) {
      message += fmt::format(", with exit code {}", run.end.code);
    }
    fail_file(code::kGameFailed, project_.scene, message, hint);
  }

  const RecordJob& job_;
  const record::Project& project_;
  Context& context_;
  std::vector<ActionChange> input_;
  double timeout_;
  record::Engine engine_;
};

/// Null if the game did not repeat itself.
std::shared_ptr<const Spool> record_trace(const RecordJob& job, const record::Project& project,
                                          Context& context) {
  Recorder recorder(job, project, context);
  const Take first = recorder.take(true);
  for (int number = 2; number <= job.repeat; ++number) {
    const std::string difference =
        record::first_difference(first, recorder.take(false), job.outputs.trace.values);
    if (difference.empty()) continue;
    context.diagnostics.add(
        diagnose_file(code::kUnrepeatable, project.scene, 0,
                      fmt::format("recording {} differs: {}", number, difference),
                      "`sortie explain unrepeatable` has the usual causes"));
    return nullptr;
  }
  return first.trace;
}

}  // namespace

Outcome RecordJob::run(Context& context) const {
  outputs.require_consistent();
  const record::Project project = record::open_project(scene, context.files);
  const std::shared_ptr<const Spool> trace = record_trace(*this, project, context);
  if (!trace) return Outcome::no;
  const PlayOptions replay{.tick_rate = project.tick_rate, .threads = 1};
  return outputs.write(*open_run(recorded_input(trace, context.files), replay, context), context);
}

}  // namespace sortie
