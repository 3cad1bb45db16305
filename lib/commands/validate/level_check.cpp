#include <fmt/core.h>

#include <set>

#include "analysis/level/layer_checks.hpp"
#include "analysis/level/learn.hpp"
#include "analysis/level/rules/apply.hpp"
#include "commands/validate/file_check.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie {
namespace {

void report_missing_textures(const level::Level& level, Diagnostics& diagnostics) {
  std::set<const level::TileSet*> sets;
  std::set<std::string> reported;
  const auto check = [&](const level::Texture& texture) {
    if (texture.exists || !reported.insert(texture.path).second) return;
    diagnostics.report(code::kMissingResource, texture.named_at,
                       "the picture " + in_quotes(texture.path) + " is not there");
  };
  for (const level::TileLayer& layer : level.layers) {
    level::TileSet* const set = layer.tile_set();
    if (set == nullptr || !sets.insert(set).second) continue;
    for (const level::Texture* texture : set->textures()) check(*texture);
  }
  for (const level::Texture* texture : level.textures) check(*texture);
}

void report_stale_auto_layers(const level::Level& level, Diagnostics& diagnostics) {
  std::shared_ptr<const level::AutoLayers> project;
  try {
    project = level.auto_layers();
  } catch (const Error& error) {
    // The project may be sound, and only newer than sortie.
    Diagnostic unchecked = error.diagnostic();
    unchecked.severity = Severity::warning;
    unchecked.message += ", so no auto-layer was checked";
    diagnostics.add(std::move(unchecked));
  }
  if (project == nullptr) return;
  for (const level::AutoLayer& layer : project->layers) {
    const level::LayerDifference found =
        level::rebuild_auto_layer(layer, project->grids[layer.source],
                                  level.layers[layer.source].cells())
            .difference;
    if (found.same()) continue;
    diagnostics.report(
        code::kStaleVisual, layer.where,
        fmt::format("layer {} does not follow from its rules in {}, from {}", in_quotes(layer.path),
                    counted(found.missing + found.extra + found.different, "cell"),
                    to_text(found.first.front().at)),
        "`sortie tiles build --layout rules --in-place` rebuilds it");
  }
}

}  // namespace

void check_level(const Input& input, Context& context) {
  const auto level =
      level::open_level(
          {context.files, context.diagnostics, *input.source, input.root, {.every_level = true}})
          .level;
  struct Named {
    std::size_t layer;
    level::Cells cells;
  };
  std::vector<Named> physical;
  std::vector<Named> visual;
  for (std::size_t i = 0; i < level.layers.size(); ++i) {
    const std::string& path = level.layers[i].path;
    const std::string name = lower_case(path.substr(path.rfind('/') + 1));
    attempt(context.diagnostics, [&] {
      level::Cells cells = level.layers[i].cells();
      level::report_unknown_cells(level.layers[i], cells, context.diagnostics);
      level::report_terrain_seams(level.layers[i], cells, context.diagnostics);
      if (name != level::kPhysical && name != level::kVisual) return Outcome::yes;
      if (!level.layers[i].grid().has_straight_rows()) return Outcome::yes;
      (name == level::kPhysical ? physical : visual).push_back({i, std::move(cells)});
      return Outcome::yes;
    });
  }
  if (!context.diagnostics.has_errors()) report_missing_textures(level, context.diagnostics);
  if (!context.diagnostics.has_errors()) report_stale_auto_layers(level, context.diagnostics);
  if (!context.diagnostics.has_errors()) level::report_bodies_in_walls(level, context.diagnostics);
  if (physical.size() != 1 || visual.size() != 1) return;
  if (!level::looks_stale(physical[0].cells, std::move(visual[0].cells), level.extent)) return;
  context.diagnostics.report(code::kStaleVisual, level.layers[visual[0].layer].where,
                             "the visual layer does not follow from the physical one",
                             "`sortie tiles build --check` lists the cells");
}

}  // namespace sortie
