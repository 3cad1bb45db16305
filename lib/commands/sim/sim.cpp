#include "commands/sim/sim.hpp"

#include <fmt/core.h>

#include <array>
#include <deque>

#include "commands/open_run.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "formats/source/codes.hpp"
#include "render/preview/modes/path_plot.hpp"
#include "trace/state_hash.hpp"

namespace sortie {
namespace {

/// Passes on the frames of a range of ticks.
class RangeSink final : public FrameSink {
 public:
  RangeSink(FrameSink& sink, preview::TickRange range) : sink_(sink), range_(range) {}
  [[nodiscard]] FrameParts parts() const override { return sink_.parts(); }
  [[nodiscard]] bool wants(std::int64_t tick) const override {
    return tick == range_.to || (tick >= range_.from && tick < range_.to && sink_.wants(tick));
  }
  void take(const Frame& frame) override { sink_.take(frame); }
  void finish() override { sink_.finish(); }

 private:
  FrameSink& sink_;
  preview::TickRange range_;
};

std::string trace_path_of(const RunOutputs& outputs) {
  const bool is_replaced =
      outputs.hash || outputs.summary || outputs.events == "-" || !outputs.page.empty();
  return outputs.path.empty() && !is_replaced ? "-" : outputs.path;
}

/// `rules` is a scene file, whose recording is the run that was just played. Gives that scene.
std::unique_ptr<Run> hold_to_rules(const Input& rules, double tick_rate, Context& context) {
  std::unique_ptr<Run> judged = open_run(rules, {.tick_rate = tick_rate}, context);
  play(*judged, {}, context.progress);
  judged->judge(context.diagnostics);
  return judged;
}

Input read_rules(const std::string& path, Context& context) {
  Input rules = read_input(path, "scene", {}, context);
  if (rules.root["expect"].children().empty()) {
    fail_file(code::kUsage, rules.source->name(), "--expect needs a scene file with rules in it",
              R"(write {"kind": "scene", "expect": [...]})");
  }
  return rules;
}

Outcome simulate_each_gun(const SimJob& job, Context& context) {
  RunOutputs each = job.outputs;
  if (each.path.empty() || each.path == "-" || each.hash || each.summary || !each.plot.empty() ||
      !each.events.empty()) {
    fail_usage("--each-gun writes a trace for each gun, and nothing else",
               "give -o FOLDER, without --hash, --summary, --events or --plot");
  }
  Outcome outcome = Outcome::yes;
  for (const OfferedGun& gun : guns_offered(job.input, job.play, context)) {
    each.path = fmt::format("{}/{}.csv", job.outputs.path, gun.id);
    outcome = each.write(*gun.open(), context);
  }
  return outcome;
}

}  // namespace

void RunOutputs::require_consistent() const {
  if (hash && summary)
    fail_usage("--hash and --summary cannot be given together",
               "--json is another name for --summary");
  if (plot == "-" && (trace_path_of(*this) == "-" || hash || summary)) {
    fail_usage("--plot cannot share standard output", "give it a file's name");
  }
  if (events == "-" && (path == "-" || plot == "-" || hash || summary)) {
    fail_usage("--events cannot share standard output", "give it a file's name");
  }
  if (events.empty() && events_sink == nullptr && !trace.values.kept.empty()) {
    fail_usage("--values narrows the events, and none are written",
               "add --events FILE, or show a value in the trace with --columns");
  }
  require_png_name("--plot", plot);
}

bool RunOutputs::reads_events() const {
  return !events.empty() || events_sink != nullptr || !expect.empty() || !page.empty() ||
         trace.may_show_values();
}

Outcome RunOutputs::write(Run& run, Context& context) const {
  const preview::TickRange range = preview::chosen_ticks(run, {.verse = verse});
  // The outputs are opened first, so that a bad path fails before a long run and not after it.
  const std::string trace_path = trace_path_of(*this);
  auto trace_file = trace_path.empty() ? nullptr : context.files.create(trace_path);
  auto plot_file = plot.empty() ? nullptr : context.files.create(plot);
  auto events_file = events.empty() ? nullptr : context.files.create(events);
  Writer* const events_out = events_file ? events_file.get() : events_sink;
  Input rules = expect.empty() ? Input() : read_rules(expect, context);
  const auto event_writer = events_out != nullptr
                                ? make_event_writer(run, trace, range.from, range.to, *events_out)
                                : nullptr;
  const auto writer = trace_file ? make_trace_writer(run, trace, *trace_file) : nullptr;
  const std::unique_ptr<Run> plotted = plot_file ? run.clone() : nullptr;

  StateHash hasher;
  std::vector<FrameSink*> sinks;
  if (writer) sinks.push_back(writer.get());
  if (hash) sinks.push_back(&hasher);
  std::deque<RangeSink> narrowed;
  for (FrameSink*& sink : sinks) sink = verse ? &narrowed.emplace_back(*sink, range) : sink;
  std::vector<EventSink*> event_sinks;
  if (event_writer) event_sinks.push_back(event_writer.get());
  if (writer && writer->value_sink() != nullptr) event_sinks.push_back(writer->value_sink());
  if (!expect.empty()) {
    const auto spool = std::make_shared<Spool>(run.info().title);
    sinks.push_back(spool.get());
    event_sinks.push_back(&spool->events);
    rules.recording = spool;
  }
  if (summary) run.prepare_summary();
  play(run, sinks, context.progress, event_sinks);
  if (event_writer) event_writer->finish();
  const std::unique_ptr<Run> judged =
      expect.empty() ? nullptr : hold_to_rules(rules, run.info().tick_rate, context);
  if (plotted) {
    plot_file->write(
        canvas::encode_png(preview::path_plot(*plotted, range, context.progress, judged.get())));
  }
  commit_together(std::array{std::move(trace_file), std::move(plot_file), std::move(events_file)});

  if (hash) context.files.standard_output().write(fmt::format("{:016x}\n", hasher.value()));
  if (summary)
    context.files.standard_output().write(
        summary_json(verse ? verse_summary(run.summary(), *verse) : run.summary()));
  run.judge(context.diagnostics);
  return context.diagnostics.errors() > 0 ? Outcome::no : Outcome::yes;
}

Outcome SimJob::run(Context& context) const {
  outputs.require_consistent();
  if (each_gun) return simulate_each_gun(*this, context);
  return outputs.write(*open_run(input, play, context), context);
}

}  // namespace sortie
