#include "commands/sim/sim.hpp"

#include <fmt/core.h>

#include <array>

#include "commands/kinds/kind.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "render/preview/modes/path_plot.hpp"
#include "runtime/trace/state_hash.hpp"

namespace sortie {
namespace {

Outcome simulate(const SimJob& job, Playback& playback, const std::string& trace_path,
                 Context& context) {
  // Both outputs are opened first, so that a bad path fails before a long run and not after it.
  auto trace = trace_path.empty() ? nullptr : context.files.create(trace_path);
  auto plot = job.plot.empty() ? nullptr : context.files.create(job.plot);
  const auto writer = trace ? make_trace_writer(playback, job.trace, *trace) : nullptr;
  if (plot)
    plot->write(canvas::encode_png(preview::path_plot(*playback.clone(), context.progress)));

  StateHash hash;
  std::vector<FrameSink*> sinks;
  if (writer) sinks.push_back(writer.get());
  if (job.hash) sinks.push_back(&hash);
  if (job.summary) playback.prepare_summary();
  play(playback, sinks, context.progress);

  commit_together(std::array{std::move(trace), std::move(plot)});
  if (job.hash) context.files.standard_output().write(fmt::format("{:016x}\n", hash.value()));
  if (job.summary) context.files.standard_output().write(summary_json(playback.summary()));
  playback.judge(context.diagnostics);
  return context.diagnostics.has_errors() ? Outcome::no : Outcome::yes;
}

Outcome simulate_each_gun(const SimJob& job, Context& context) {
  if (job.output.empty() || job.output == "-" || job.hash || job.summary || !job.plot.empty()) {
    fail_usage("--each-gun writes a trace for each gun, and nothing else",
               "give -o FOLDER, without --hash, --summary or --plot");
  }
  Outcome outcome = Outcome::yes;
  for (const OfferedGun& gun : guns_offered(job.input, job.play, context)) {
    outcome = simulate(job, *gun.open(), fmt::format("{}/{}.csv", job.output, gun.id), context);
  }
  return outcome;
}

}  // namespace

Outcome SimJob::run(Context& context) const {
  if (hash && summary) fail_usage("--hash and --summary cannot be given together");
  if (each_gun) return simulate_each_gun(*this, context);
  const std::string trace_path = output.empty() && !hash && !summary ? "-" : output;
  if (plot == "-" && (trace_path == "-" || hash || summary)) {
    fail_usage("--plot cannot share standard output", "give it a file's name");
  }
  require_png_name("--plot", plot);
  return simulate(*this, *open_playback(input, play, context), trace_path, context);
}

}  // namespace sortie
