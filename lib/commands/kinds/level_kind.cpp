#include "analysis/tiles/learn.hpp"
#include "commands/kinds/kind.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie {
namespace {

void check_level(const Input& input, Context& context) {
  const auto level =
      tiles::open_level(
          {context.files, context.diagnostics, *input.source, input.root, {.every_level = true}})
          .level;
  struct Named {
    std::size_t layer;
    tiles::Cells cells;
  };
  std::vector<Named> physical;
  std::vector<Named> visual;
  for (std::size_t i = 0; i < level->layers().size(); ++i) {
    const std::string& path = level->layers()[i].path;
    const std::string name = lower_case(path.substr(path.rfind('/') + 1));
    attempt(context.diagnostics, [&] {
      tiles::Cells cells = level->read(i);
      if (name != tiles::kPhysical && name != tiles::kVisual) return Outcome::yes;
      (name == tiles::kPhysical ? physical : visual).push_back({i, std::move(cells)});
      return Outcome::yes;
    });
  }
  if (physical.size() != 1 || visual.size() != 1) return;
  if (!tiles::looks_stale(physical[0].cells, std::move(visual[0].cells), level->extent())) return;
  context.diagnostics.report(code::kStaleVisual, level->layers()[visual[0].layer].where,
                             "the visual layer does not follow from the physical one",
                             "`sortie tiles build --check` lists the cells");
}

}  // namespace

Kind level_kind() {
  Kind kind{
      .name = "level",
      .recognises =
          [](const Input& input) { return tiles::recognises_level(*input.source, input.root); },
      .check = check_level,
      .codes = code::kLevelCodes};
  for (const tiles::Format& format : tiles::formats()) {
    for (const std::string_view extension : format.extensions) {
      if (extension != ".json") kind.extensions.push_back(extension);
    }
  }
  return kind;
}

}  // namespace sortie
