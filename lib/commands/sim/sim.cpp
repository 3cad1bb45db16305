#include "commands/sim/sim.hpp"

#include <fmt/core.h>

#include <array>

#include "commands/open_run.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "render/preview/modes/path_plot.hpp"
#include "trace/state_hash.hpp"

namespace sortie {
namespace {

std::string trace_path_of(const RunOutputs& outputs) {
  return outputs.path.empty() && !outputs.hash && !outputs.summary ? "-" : outputs.path;
}

Outcome simulate_each_gun(const SimJob& job, Context& context) {
  RunOutputs each = job.outputs;
  if (each.path.empty() || each.path == "-" || each.hash || each.summary || !each.plot.empty()) {
    fail_usage("--each-gun writes a trace for each gun, and nothing else",
               "give -o FOLDER, without --hash, --summary or --plot");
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
  if (hash && summary) fail_usage("--hash and --summary cannot be given together");
  if (plot == "-" && (trace_path_of(*this) == "-" || hash || summary)) {
    fail_usage("--plot cannot share standard output", "give it a file's name");
  }
  require_png_name("--plot", plot);
}

Outcome RunOutputs::write(Run& run, Context& context) const {
  // Both outputs are opened first, so that a bad path fails before a long run and not after it.
  const std::string trace_path = trace_path_of(*this);
  auto trace_file = trace_path.empty() ? nullptr : context.files.create(trace_path);
  auto plot_file = plot.empty() ? nullptr : context.files.create(plot);
  const auto writer = trace_file ? make_trace_writer(run, trace, *trace_file) : nullptr;
  if (plot_file)
    plot_file->write(canvas::encode_png(preview::path_plot(*run.clone(), context.progress)));

  StateHash hasher;
  std::vector<FrameSink*> sinks;
  if (writer) sinks.push_back(writer.get());
  if (hash) sinks.push_back(&hasher);
  if (summary) run.prepare_summary();
  play(run, sinks, context.progress);
  commit_together(std::array{std::move(trace_file), std::move(plot_file)});

  if (hash) context.files.standard_output().write(fmt::format("{:016x}\n", hasher.value()));
  if (summary) context.files.standard_output().write(summary_json(run.summary()));
  run.judge(context.diagnostics);
  return context.diagnostics.has_errors() ? Outcome::no : Outcome::yes;
}

Outcome SimJob::run(Context& context) const {
  if (each_gun) return simulate_each_gun(*this, context);
  outputs.require_consistent();
  return outputs.write(*open_run(input, play, context), context);
}

}  // namespace sortie
