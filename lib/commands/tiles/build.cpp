#include "commands/tiles/build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/tiles/draft.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

void require_sensible(const TilesBuildJob& job) {
  const bool to_file = !job.output.empty();
  if (job.check && (to_file || job.in_place)) {
    fail_usage("--check writes nothing, so it goes with neither -o nor --in-place");
  }
  if (to_file && job.in_place) fail_usage("-o and --in-place cannot be given together");
  if (job.inputs.size() > 1 && (!job.into.empty() || (!job.check && !job.in_place))) {
    fail_usage("several levels need --in-place or --check, and no --into");
  }
  if (job.into == "-" ||
      (job.in_place && std::count(job.inputs.begin(), job.inputs.end(), "-") > 0)) {
    fail_usage("standard input cannot be changed in place");
  }
  if (!job.terrain.empty() && !job.tiling.uses_terrains)
    fail_usage("--terrain needs --layout terrain");
  if (job.extends_edges && !job.tiling.uses_terrains)
    fail_usage("--extend-edges needs --layout terrain");
  if (job.editing && job.edits.empty()) fail_usage("give --place, --erase or --edits");
  const std::string extension = extension_of(job.output);
  if (!extension.empty() && level::format_named_by(job.output) == nullptr &&
      extension != extension_of(job.into.empty() ? job.inputs.front() : job.into)) {
    fail_usage("-o picks the format by its extension, and " + in_quotes(extension) + " is not one",
               "use the level's own, or one of " + level::extensions_started());
  }
}

std::vector<level::Edit> edits_of(const TilesBuildJob& job, Files& files) {
  std::vector<level::Edit> edits;
  for (const auto& [edit, file] : job.edits) {
    const auto more = file.empty() ? std::vector{edit} : level::read_edits(files, file);
    edits.insert(edits.end(), more.begin(), more.end());
  }
  return edits;
}

}  // namespace

StaleLevel TilesBuildJob::find_stale(Context& context, bool draws) const {
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  for (const std::string& code : config.allow) context.diagnostics.allow(code);
  return TilesDraft(*this, config, {}, inputs.front(), context).find_stale(draws);
}

Outcome TilesBuildJob::run(Context& context) const {
  require_sensible(*this);
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  const std::vector<level::Edit> all_edits = edits_of(*this, context.files);

  // Every level is written beside its place before any takes it, so one failure changes none.
  std::vector<std::unique_ptr<Output>> outputs;
  std::string summaries;
  Outcome worst = Outcome::yes;
  for (const std::string& input : inputs) {
    Files files = context.files.fork(context.files.standard_output());
    Diagnostics diagnostics;
    diagnostics.follow(warnings);
    for (const std::string& code : config.allow) diagnostics.allow(code);
    Context own{files, diagnostics, context.notes, context.progress};
    const Outcome outcome = attempt(diagnostics, [&] {
      TilesDraft draft(*this, config, all_edits, input, own);
      if (check) return draft.check() ? Outcome::yes : Outcome::no;
      if (std::unique_ptr<Output> written = draft.write()) {
        written->flush();
        outputs.push_back(std::move(written));
      }
      if (tiling.uses_terrains || (output.empty() && (in_place || !into.empty())))
        summaries += draft.summary();
      return Outcome::yes;
    });
    context.diagnostics.merge(diagnostics);
    worst = std::max(worst, outcome);
  }
  if (worst == Outcome::failed && inputs.size() > 1 && in_place) {
    context.notes.write("no file has been changed\n");
  }
  if (worst == Outcome::no) {
    context.notes.write(fmt::format("to rebuild, run this without --check{}\n",
                                    into.empty() ? " and with --in-place or -o" : ""));
  }
  if (worst != Outcome::yes) return worst;
  commit_together(outputs);
  context.notes.write(summaries);
  return Outcome::yes;
}

}  // namespace sortie
