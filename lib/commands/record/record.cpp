#include "commands/record/record.hpp"

#include <fmt/format.h>

#include "commands/open_run.hpp"
#include "commands/page/page.hpp"
#include "commands/record/game.hpp"
#include "commands/record/play_faults.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

using record::CompareErrors;
using record::Playthrough;

/// One run of `sortie record`.
class Recorder {
 public:
  Recorder(const RecordJob& job, Context& context)
      : job_(job),
        context_(context),
        play_{.scene = record::scene_to_play(job.scene, context.files),
              .ticks = job.ticks.value_or(job.capture.empty() ? RecordJob::kDefaultTicks
                                                              : limits::kTicks),
              .seed = job.seed,
              .nodes = job.nodes,
              .groups = job.groups,
              .has_events = job.outputs.reads_events() || job.repeat > 1 || !job.capture.empty()},
        project_(record::open_game_project(play_.scene, context.files)),
        input_(job.input.empty() ? std::vector<record::InputRow>()
                                 : record::read_input_track(job.input, context.files)),
        capture_file_(create_for_godot4("--capture", job.capture)),
        coverage_file_(create_for_godot4("--coverage", job.coverage)),
        page_file_(job.outputs.page.empty() ? nullptr : context.files.create(job.outputs.page)),
        game_(project_,
              {job.engine,
               job.environment,
               job.timeout,
               {job.outputs.path, job.outputs.plot, job.outputs.page, job.outputs.events,
                job.capture, job.coverage}},
              context.notes) {}

  Outcome run() {
    const std::optional<Playthrough> captured =
        capture_file_ ? std::optional(capture()) : std::nullopt;
    play_.input = input_;
    play_.has_probes = coverage_file_ || job_.coverage_sink != nullptr;
    const Playthrough first = play_whole();
    record::report_warnings(game_, play_, first, context_.diagnostics);
    if (first.take.trace->ids().empty() && !(job_.nodes.empty() && job_.groups.empty())) {
      fail_file(code::kUsage, play_.scene, "there was no node to follow",
                "no Node2D matches --nodes or --group; --nodes '*' follows them all");
    }
    if (captured) {
      if (!repeats(*captured, first, "the replay", CompareErrors::no)) return Outcome::no;
      context_.notes.write("the replay without a window gave the same run\n");
    }
    for (int number = 2; number <= job_.repeat; ++number) {
      if (!repeats(first, play_whole(), fmt::format("recording {}", number), CompareErrors::yes))
        return Outcome::no;
    }
    const Outcome outcome = write_outputs(first);
    write_coverage(first);
    if (page_file_) write_page(first);
    return outcome;
  }

 private:
  [[nodiscard]] std::unique_ptr<Output> create_for_godot4(std::string_view flag,
                                                          const std::string& path) const {
    if (path.empty()) return nullptr;
    if (project_.major_version == 3) {
      fail_file(code::kUsage, project_.settings->name(),
                fmt::format("{} needs Godot 4, and the project is for Godot 3", flag));
    }
    return context_.files.create(path);
  }

  Playthrough play_whole() {
    Playthrough played = game_.play(play_);
    record::require_whole(project_, play_, played, context_.diagnostics);
    return played;
  }

  /// The input is saved even if the game then fails, since it shows how to make it fail.
  Playthrough capture() {
    record::Play live = play_;
    live.is_captured = true;
    context_.notes.write("play in the window, and close it when you are done\n");
    Playthrough played = game_.play(live);
    if (played.take.ticks == 0) record::require_whole(project_, live, played, context_.diagnostics);
    input_ = played.report.captured;
    play_.ticks = played.take.ticks - 1;
    capture_file_->write(record::input_track_text(input_));
    capture_file_->commit();
    context_.notes.write(fmt::format(
        "saved {}; replay them with --input {} --ticks {}\n", counted(std::ssize(input_), "row"),
        report::escape_line(report::escape_shell(job_.capture)), play_.ticks));
    if (played.run.failure() != nullptr || played.run.end.how != os::ChildEnd::How::exited)
      record::require_whole(project_, live, played, context_.diagnostics);
    return played;
  }

  [[nodiscard]] bool repeats(const Playthrough& first, const Playthrough& other,
                             std::string_view name, CompareErrors errors) const {
    const auto difference =
        record::first_difference(first.take, other.take, job_.outputs.trace.values, errors);
    if (difference)
      context_.diagnostics.add(
          record::diagnose_unrepeatable(game_, play_, first, name, *difference));
    return !difference;
  }

  [[nodiscard]] Outcome write_outputs(const Playthrough& played) const {
    const RunOutputs& outputs = job_.outputs;
    // A capture prints no trace unless it is asked for an output.
    if (capture_file_ && !outputs.hash && !outputs.summary &&
        (outputs.path + outputs.plot + outputs.events + outputs.expect).empty()) {
      return Outcome::yes;
    }
    const PlayOptions replay{.tick_rate = game_.tick_rate(), .threads = 1};
    return outputs.write(
        *open_run(recorded_input(played.take.trace, context_.files), replay, context_), context_);
  }

  void write_page(const Playthrough& played) {
    page_file_->write(page::page_of(
        page::open_game_subject(played.take.trace, play_.scene, game_.tick_rate(), context_),
        {.only = job_.outputs.trace.only}, context_));
    page_file_->commit();
  }

  void write_coverage(const Playthrough& played) {
    if (job_.coverage_sink != nullptr) game_.add_coverage(played, *job_.coverage_sink);
    if (!coverage_file_) return;
    record::ScriptCoverage coverage;
    game_.add_coverage(played, coverage);
    coverage_file_->write(coverage.lcov());
    coverage_file_->commit();
    context_.notes.write(coverage.summary());
  }

  const RecordJob& job_;
  Context& context_;
  record::Play play_;
  record::GameProject project_;
  std::vector<record::InputRow> input_;
  std::unique_ptr<Output> capture_file_;
  std::unique_ptr<Output> coverage_file_;
  std::unique_ptr<Output> page_file_;
  record::Game game_;
};

}  // namespace

Outcome RecordJob::run(Context& context) const {
  if (extension_of(outputs.path) == ".html" && outputs.page.empty()) {
    RecordJob for_page = *this;
    std::swap(for_page.outputs.path, for_page.outputs.page);
    return for_page.run(context);
  }
  outputs.require_consistent();
  if (outputs.page == "-") fail_usage("--page cannot share standard output", "give a file's name");
  if (!capture.empty() && !input.empty())
    fail_usage("--capture and --input cannot be given together");
  if (coverage == "-" || capture == "-")
    fail_usage("--coverage and --capture cannot share standard output", "give a file's name");
  return Recorder(*this, context).run();
}

}  // namespace sortie
