#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/level/layer_checks.hpp"
#include "commands/tiles/tiling.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/level/overlays.hpp"

namespace sortie {
namespace {

bool writes_in_place(const TilesBuildJob& job) {
  return job.in_place || (!job.into.empty() && job.output.empty() && !job.check);
}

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
  if (!job.terrain.empty() && job.method->retile != retile_by_terrains)
    fail_usage("--terrain needs --layout terrain");
  if (job.extends_edges && job.method->retile != retile_by_terrains)
    fail_usage("--extend-edges needs --layout terrain");
  if (job.json && !job.check && !writes_in_place(job) && (!to_file || job.output == "-"))
    fail_usage("--json and the level cannot both go to standard output",
               "give --check, --in-place or -o FILE");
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

/// `Files` would refuse the overwrite too, but cannot name the flag that was meant.
void refuse_own_name(const std::string& level, const std::string& output) {
  if (level == "-" || output == "-" || !disk().is_plain_file(output)) return;
  if (os::real_path(output) != os::real_path(level)) return;
  fail_file(code::kUsage, output, "the output would overwrite an input",
            "to change this file, give --in-place and no -o");
}

/// The format that the level at `path` changes to. Null if it keeps its own.
const level::Format* new_format_for(const TilesBuildJob& job, const level::OpenLevel& opened,
                                    const std::string& path) {
  const std::string extension = extension_of(job.output);
  const level::Format* named = level::format_named_by(job.output);
  const bool own = named == nullptr || named == opened.format || extension == extension_of(path);
  if (own && opened.write) return nullptr;
  if (writes_in_place(job) || (own && named != nullptr)) {
    fail_file(code::kUnsupportedMap, opened.level.source->name(),
              fmt::format("sortie reads {} but does not write one", opened.level.description),
              fmt::format("{}write the result to a .json or .tmx file with -o",
                          opened.level.auto_layers.decode
                              ? "give --layout rules to run its own rules, or "
                              : ""));
  }
  if (named == nullptr) return &level::default_format();
  if (named->blank != nullptr) return named;
  fail_file(code::kUnsupportedMap, job.output,
            fmt::format("sortie cannot start a new {} file", extension),
            extension == ".tscn" ? "--into puts the layers into a scene that you have"
                                 : "it can start " + level::extensions_started());
}

TilingTask open_task(const TilesBuildJob& job, const level::AutotileConfig& config,
                     std::span<const level::Edit> edits, const std::string& input,
                     Context& context) {
  for (const std::string& code : config.allow) context.diagnostics.allow(code);
  const std::string& path = job.into.empty() ? input : job.into;
  level::OpenOptions options = job.tiling.open;
  options.every_level = job.method->covers_project && !job.editing;
  TilingTask task{job, config, edits, context, open_level_input(path, options, context)};
  if (!job.method->covers_project) task.new_format = new_format_for(job, task.opened, path);
  task.target = writes_in_place(job) ? path : job.output.empty() ? "-" : job.output;
  if (!job.into.empty()) task.imported = open_level_input(input, job.tiling.open, context).level;
  return task;
}

std::vector<level::Splice> splices_for(const TilingTask& task, const Retiled& retiled) {
  std::vector<level::LayerChange> changes;
  for (const RetiledLayer& layer : retiled.layers) {
    if (!layer.is_changed()) continue;
    if (layer.index)
      level::report_unknown_tiles(task.opened.level.layers[*layer.index], layer.before, layer.after,
                                  task.context.diagnostics);
    changes.push_back({layer.index, &layer.after, layer.name});
  }
  return changes.empty() ? std::vector<level::Splice>() : task.opened.write(changes);
}

/// Adds an output for each file that changes. In place, a file that is right already gets none.
void write_retiled(const TilingTask& task, Retiled& retiled, const std::string& path,
                   std::vector<std::unique_ptr<Output>>& outputs) {
  if (retiled.converted) return outputs.emplace_back(std::move(retiled.converted))->flush();
  const Source& source = *task.opened.level.source;
  const bool in_place = writes_in_place(task.job);
  std::map<std::string, std::vector<level::Splice>> by_file;
  if (!in_place) by_file[source.name()];
  for (level::Splice& splice :
       retiled.splices ? std::move(*retiled.splices) : splices_for(task, retiled))
    by_file[splice.replaced.source->name()].push_back(std::move(splice));
  if (!in_place && by_file.size() > 1)
    fail_usage("the levels that change have files of their own, so this needs --in-place");
  if (!in_place) refuse_own_name(path, task.target);
  for (auto& [name, splices] : by_file) {
    const Source& file = splices.empty() ? source : *splices.front().replaced.source;
    auto output = task.context.files.create(name == source.name() ? task.target : name,
                                            in_place ? InPlace::yes : InPlace::no);
    level::write_spliced(file, std::move(splices), *output);
    outputs.emplace_back(std::move(output))->flush();
  }
}

/// How the layer as it was saved differs from the layer as it should be.
level::LayerDifference difference_in(const RetiledLayer& layer,
                                     const level::CellVisitor& visit = {}) {
  if (layer.difference) {
    if (visit) std::ranges::for_each(layer.difference->first, visit);
    return *layer.difference;
  }
  level::LayerDifference found = level::compare_layers(layer.after, layer.before, visit);
  found.layer = layer.name;
  found.in_actual = layer.index.has_value();
  return found;
}

/// An edit makes only a few tiles wrong. When most are, suspect the layout or the offset.
std::string layout_hint(const TilesBuildJob& job, const level::LayerDifference& found) {
  if (job.method->retile != retile_by_masks || found.different < 16 ||
      found.different <= found.cells / 2)
    return {};
  return "  most tiles differ: check --layout and --offset, which `sortie tiles learn` can tell\n";
}

/// Prints what `--check` finds in each layer.
void print_check(const TilingTask& task, const Retiled& retiled) {
  for (const RetiledLayer& layer : retiled.layers) {
    const std::string subject =
        fmt::format("{}: layer {}", task.opened.level.source->name(), in_quotes(layer.name));
    if (layer.is_changed()) {
      const level::LayerDifference found = difference_in(layer);
      task.context.files.standard_output().write(
          fmt::format("{} {}: {} missing, {} extra, {} wrong\n{}{}", subject,
                      found.in_actual ? "is stale" : "does not exist", with_commas(found.missing),
                      with_commas(found.extra), with_commas(found.different),
                      level::cell_lines(found), layout_hint(task.job, found)));
    } else if (!retiled.is_misplaced) {
      task.context.notes.write(fmt::format(
          "{} is up to date ({})\n", subject,
          counted(layer.difference ? layer.difference->cells : std::ssize(layer.before), "cell")));
    }
  }
}

/// What a write changed, as lines for standard error.
std::string changes_text(const TilesBuildJob& job, const Retiled& retiled,
                         const std::string& path) {
  // A table's result follows from the physical layer, so it needs a word only when it overwrites.
  const bool is_quiet = job.method->retile == retile_by_masks;
  std::string text;
  for (const RetiledLayer& layer : retiled.layers) {
    if (is_quiet && !(writes_in_place(job) && layer.is_changed())) continue;
    if (job.method->covers_project && !layer.is_changed()) continue;
    const level::LayerDifference made = difference_in(layer);
    text += fmt::format("{}: layer {}: {} added, {} removed, {} changed\n{}",
                        job.output.empty() || job.output == "-" ? path : job.output,
                        in_quotes(layer.name), with_commas(made.missing), with_commas(made.extra),
                        with_commas(made.different), layout_hint(job, made));
  }
  return text;
}

Json compared_tile_json(const std::optional<level::Tile>& tile) {
  if (!tile) return {};
  return {{"source_id", tile->source},
          {"atlas_coords", {tile->atlas.x, tile->atlas.y}},
          {"alt", tile->alt}};
}

}  // namespace

Json difference_json(const level::LayerDifference& layer) {
  const auto cell_json = [](const level::CellDifference& cell) {
    return Json{{"pos", {cell.at.x, cell.at.y}},
                {"expected", compared_tile_json(cell.expected)},
                {"actual", compared_tile_json(cell.actual)}};
  };
  return {{"name", layer.layer},
          {"same", layer.same()},
          {"in_expected", layer.in_expected},
          {"in_actual", layer.in_actual},
          {"missing_cells", layer.missing},
          {"extra_cells", layer.extra},
          {"different_cells", layer.different},
          {"first", json_list(layer.first, cell_json)}};
}

std::span<const TilingMethod> tiling_methods() {
  static constexpr std::array<TilingMethod, 3> kMethods{
      {{"", retile_by_masks}, {"terrain", retile_by_terrains}, {"rules", retile_by_rules, true}}};
  return kMethods;
}

StaleLevel TilesBuildJob::find_stale(Context& context, bool draws) const {
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  const TilingTask task = open_task(*this, config, {}, inputs.front(), context);
  const level::Level& level = task.opened.level;
  StaleLevel stale;
  level::DifferenceMarks marks;
  for (const RetiledLayer& layer : method->retile(task).layers) {
    if (!layer.is_changed()) continue;
    const level::TileLayer& shown =
        level.layers[layer.index ? *layer.index : level::require_physical(level, config.physical)];
    stale.layers.push_back(
        {shown.where.source != nullptr ? shown.where : Span{level.source},
         difference_in(layer, draws ? marks.marker(shown) : level::CellVisitor())});
  }
  if (draws && !stale.layers.empty())
    stale.picture = marks.close_up(level, context.files, context.diagnostics);
  return stale;
}

Outcome TilesBuildJob::run(Context& context) const {
  require_sensible(*this);
  const level::AutotileConfig config = autotile_config_from(tiling, context);
  const std::vector<level::Edit> all_edits = edits_of(*this, context.files);
  // Every level is written beside its place before any takes it, so one failure changes none.
  std::vector<std::unique_ptr<Output>> outputs;
  std::string summaries;
  Json reports = Json::array();
  Outcome worst = Outcome::yes;
  for (const std::string& input : inputs) {
    Files files = context.files.fork(context.files.standard_output());
    Diagnostics diagnostics;
    diagnostics.follow(warnings);
    Context own{files, diagnostics, context.notes, context.progress};
    const Outcome outcome = attempt(diagnostics, [&] {
      const std::string& path = into.empty() ? input : into;
      const TilingTask task = open_task(*this, config, all_edits, input, own);
      Retiled retiled = method->retile(task);
      const auto is_right = [&] {
        return !retiled.is_misplaced &&
               std::ranges::none_of(retiled.layers, &RetiledLayer::is_changed);
      };
      if (json) {
        const auto layer_json = [](const RetiledLayer& layer) {
          return difference_json(difference_in(layer));
        };
        reports.push_back({{"file", path},
                           {"up_to_date", is_right()},
                           {"layers", json_list(retiled.layers, layer_json)}});
      }
      if (check && !json) print_check(task, retiled);
      if (check) return is_right() ? Outcome::yes : Outcome::no;
      write_retiled(task, retiled, path, outputs);
      summaries += changes_text(*this, retiled, path);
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
  if (worst == Outcome::yes) {
    commit_together(outputs);
    context.notes.write(summaries);
  }
  if (json && worst != Outcome::failed)
    context.files.write("-", json_document({{"levels", reports}}));
  return worst;
}

}  // namespace sortie
