#include "commands/tiles/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/level/compare.hpp"
#include "analysis/level/convert.hpp"
#include "analysis/level/import.hpp"
#include "analysis/level/layer_checks.hpp"
#include "analysis/level/visual_layers.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/level/difference_marks.hpp"

namespace sortie {
namespace {

/// An edit makes only a few tiles wrong. When most are, suspect the layout or the offset.
std::string layout_hint(const level::LayerDifference& found) {
  if (found.different < 16 || found.different <= found.cells / 2) return {};
  return "  most tiles differ: check --layout and --offset, which `sortie tiles learn` can tell\n";
}

/// `Files` would refuse it too, but cannot name the flag that was meant.
void refuse_own_name(const std::string& level, const std::string& output) {
  if (level == "-" || output == "-" || !is_plain_file(output)) return;
  if (resolved_path(output) != resolved_path(level)) return;
  fail_file(code::kUsage, output, "the output would overwrite an input",
            "to change this file, give --in-place and no -o");
}

}  // namespace

TilesDraft::TilesDraft(const TilesBuildJob& job, const level::AutotileConfig& config,
                       std::span<const level::Edit> edits, const std::string& input,
                       Context& context)
    : job_(job),
      config_(config),
      context_(context),
      path_(job.into.empty() ? input : job.into),
      opened_(open_level_input(path_, job.tiling.open, context)) {
  choose_format();
  if (job.tiling.uses_terrains) {
    mend_terrains(edits, input);
    return;
  }
  physical_index_ = level::require_physical(level(), config.physical);
  level::require_square_grid(level(), physical_index_, true);
  physical_ = level().read(physical_index_);
  if (job.editing || !job.into.empty()) {
    changes_.push_back(
        {level().layers()[physical_index_].path, physical_index_, physical_, &physical_});
  }
  if (job.into.empty()) {
    read_layers(level());
    if (job.editing) edit(edits);
  } else {
    import_from(*open_level_input(input, job.tiling.open, context).level);
  }
  rebuild_layers();
}

void TilesDraft::mend_terrains(std::span<const level::Edit> edits, const std::string& input) {
  const auto other =
      job_.into.empty() ? nullptr : open_level_input(input, job_.tiling.open, context_).level;
  mended_ = mend_terrain_layers(job_, edits, level(), other.get(), context_.diagnostics);
  if (new_format_ != nullptr)
    fail_usage("terrains belong to the level's own tile set, so -o must keep its format");
  for (MendedLayer& layer : mended_) {
    changes_.push_back(
        {level().layers()[layer.index].path, layer.index, std::move(layer.before), &layer.after});
  }
}

bool TilesDraft::in_place() const {
  return job_.in_place || (!job_.into.empty() && job_.output.empty() && !job_.check);
}

void TilesDraft::choose_format() {
  const std::string extension = extension_of(job_.output);
  const level::Format* named = level::format_named_by(job_.output);
  const bool own = named == nullptr || named == opened_.format || extension == extension_of(path_);
  if (own && level().writable()) return;
  if (in_place() || (own && named != nullptr)) {
    fail_file(code::kUnsupportedMap, level().source().name(),
              fmt::format("sortie reads {} but does not write one", level().description()),
              "write the result to a .json or .tmx file with -o");
  }
  new_format_ = named == nullptr ? &level::default_format() : named;
  if (new_format_->blank != nullptr) return;
  fail_file(code::kUnsupportedMap, job_.output,
            fmt::format("sortie cannot start a new {} file", extension),
            extension == ".tscn" ? "--into puts the layers into a scene that you have"
                                 : "it can start " + level::extensions_started());
}

void TilesDraft::read_layers(level::Level& numbering) {
  // A misspelt name must not make a new layer where the real one may be.
  using level::Absent;
  const bool json = opened_.format == &level::default_format();
  const bool any = !level().writable() || (json && config_.rules.size() > 1);
  const Absent absent = any                              ? Absent::any
                        : json || new_format_ != nullptr ? Absent::default_name
                                                         : Absent::none;
  visuals_ = level::read_visual_layers(level(), numbering, config_, physical_index_, absent);
}

void TilesDraft::edit(std::span<const level::Edit> edits) {
  const level::TileFilter placed = job_.placed_tile
                                       ? level::tile_filter(level(), {&*job_.placed_tile, 1})
                                       : visuals_.front().rules.front().solid;
  level::TilePattern pattern = placed.patterns.empty() ? level::TilePattern() : placed.patterns[0];
  if (physical_.empty() && placed.patterns.empty())
    pattern = level().tile_numbered(1).value_or(pattern);
  const level::Tile tile = level::tile_to_place(physical_, pattern);
  physical_ = level::edited(std::move(physical_), edits, tile, placed);
}

void TilesDraft::import_from(level::Level& other) {
  read_layers(other);
  physical_ = level::imported_physical(other, config_.physical);
  for (level::VisualLayer& layer : visuals_) {
    saved_visuals_.push_back(layer.cells);
    level::import_visual(other, layer, visuals_.size() == 1);
  }
}

void TilesDraft::rebuild_layers() {
  bool any_solid = false;
  for (std::size_t i = 0; i < visuals_.size(); ++i) {
    level::VisualLayer& layer = visuals_[i];
    if (layer.index) {
      level::require_square_grid(level(), *layer.index, true);
      is_misplaced_ |= level::report_opposite_offset(level(), physical_index_, *layer.index,
                                                     config_.shift_of(*layer.rules.front().rule),
                                                     context_.diagnostics);
    }
    level::Rebuilt rebuilt = level::rebuild_on(
        level().grid(physical_index_).value_or(level::Grid()), physical_, layer, config_);
    any_solid = any_solid || rebuilt.any_solid;
    if (!job_.check) level::report_covered(layer, rebuilt, context_.diagnostics);
    changes_.push_back({layer.name, layer.index,
                        std::move(saved_visuals_.empty() ? layer.cells : saved_visuals_[i]),
                        &layer.cells});
    layer.cells = std::move(rebuilt.cells);
  }
  if (!any_solid)
    level::report_nothing_solid(level(), physical_index_, physical_, context_.diagnostics);
}

bool TilesDraft::check() {
  bool right = !is_misplaced_;
  for (const Change& change : changes_) {
    const std::string subject =
        fmt::format("{}: layer {}", level().source().name(), in_quotes(change.name));
    if (!change.needed()) {
      if (is_misplaced_) continue;
      context_.notes.write(fmt::format("{} is up to date ({})\n", subject,
                                       counted(std::ssize(change.before), "cell")));
      continue;
    }
    right = false;
    const level::LayerDifference found = level::compare_layers(*change.after, change.before);
    context_.files.standard_output().write(
        fmt::format("{} {}: {} missing, {} extra, {} wrong\n{}{}", subject,
                    change.index ? "is stale" : "does not exist", with_commas(found.missing),
                    with_commas(found.extra), with_commas(found.different),
                    level::cell_lines(found), mended_.empty() ? layout_hint(found) : ""));
  }
  return right;
}

StaleLevel TilesDraft::find_stale(bool draws) {
  StaleLevel stale;
  level::DifferenceMarks marks;
  for (const Change& change : changes_) {
    if (!change.needed()) continue;
    const std::size_t layer = change.index.value_or(physical_index_);
    level::LayerDifference cells = level::compare_layers(
        *change.after, change.before, draws ? marks.marker(level(), layer) : level::CellVisitor());
    cells.layer = change.name;
    const Span where = level().layers()[layer].where;
    stale.layers.push_back(
        {where.source != nullptr ? where : Span{&level().source()}, std::move(cells)});
  }
  if (draws && !stale.layers.empty())
    stale.picture = marks.close_up(level(), context_.files, context_.diagnostics);
  return stale;
}

std::vector<level::Splice> TilesDraft::splices() {
  std::vector<level::LayerChange> layers;
  for (const Change& change : changes_) {
    if (!change.needed()) continue;
    const auto index = change.index ? change.index : level().add_layer(change.name);
    if (!index)
      level().fail_at(code::kUnknownLayer, {}, "cannot have a layer " + in_quotes(change.name));
    level::report_unknown_tiles(level(), *index, change.before, *change.after,
                                context_.diagnostics);
    layers.push_back({*index, change.after});
  }
  return layers.empty() ? std::vector<level::Splice>() : level().write(layers);
}

std::unique_ptr<Output> TilesDraft::write() {
  Files& files = context_.files;
  const std::string target = in_place() ? path_ : job_.output.empty() ? "-" : job_.output;
  if (new_format_ != nullptr) {
    level::require_square_grid(level(), physical_index_);
    const level::Atlases atlases = level::read_atlases(
        files, job_.atlases, job_.tile_size > 0 ? job_.tile_size : level().tile_size(), config_);
    std::unique_ptr<Output> output = files.create(target);
    level::write_converted(files, context_.diagnostics,
                           {level(), physical_index_, physical_, visuals_, config_, atlases},
                           *new_format_, target, *output);
    return output;
  }
  std::vector<level::Splice> made = splices();
  if (made.empty() && in_place()) return nullptr;
  if (!in_place()) refuse_own_name(path_, target);
  std::unique_ptr<Output> output = files.create(target, in_place() ? InPlace::yes : InPlace::no);
  level::write_spliced(level().source(), std::move(made), *output);
  return output;
}

std::string TilesDraft::summary() const {
  const std::string& file = job_.output.empty() || job_.output == "-" ? path_ : job_.output;
  std::string text;
  for (const Change& change : changes_) {
    if (!change.needed() && mended_.empty()) continue;
    const level::LayerDifference made = level::compare_layers(*change.after, change.before);
    text += fmt::format("{}: layer {}: {} added, {} removed, {} changed\n{}", file,
                        in_quotes(change.name), with_commas(made.missing), with_commas(made.extra),
                        with_commas(made.different), mended_.empty() ? layout_hint(made) : "");
  }
  return text;
}

}  // namespace sortie
