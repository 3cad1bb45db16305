// The IntGrid layers of an LDtk project, or of one of its separate level files.

#include <fmt/core.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie::tiles {
namespace {

bool is_ldtk(const Source&, const Node& root) {
  return root["layerInstances"] || (root["jsonVersion"] && root["levels"]);
}

struct LdtkEntry {
  std::string name;  ///< With its world's before it, where a project has several.
  Node level;
};

std::vector<LdtkEntry> levels_of_project(const Node& root) {
  if (root["layerInstances"]) return {{std::string(root["identifier"].text()), root}};
  std::vector<LdtkEntry> entries;
  const auto add = [&](const Node& world, const std::string& prefix) {
    for (const Node& level : world["levels"].children()) {
      entries.push_back({prefix + std::string(level["identifier"].text()), level});
    }
  };
  add(root, "");
  const auto worlds = root["worlds"].children();
  for (const Node& world : worlds) {
    add(world, worlds.size() == 1 ? "" : std::string(world["identifier"].text()) + '/');
  }
  return entries;
}

class LdtkLevel final : public Level {
 public:
  explicit LdtkLevel(const LevelFile& file) : Level(file.source) {
    if (!is_ldtk(source_, file.root)) {
      fail(code::kUnsupportedMap, file.root.span(), "this is not an LDtk project or level");
    }
    const std::vector<LdtkEntry> entries = chosen(levels_of_project(file.root), file.options);
    for (auto [name, level] : entries) {
      if (const Node path = level["externalRelPath"];
          path.is_string() && !level["layerInstances"].is_list()) {
        level = parse_json(file.files, file.files.read_text(
                                           path_beside(source_.name(), path.text()), path.span()));
      }
      for (const Node& layer : level["layerInstances"].children()) {
        if (layer["__type"].text() != "IntGrid") continue;
        const std::string prefix = entries.size() == 1 ? "" : name + '/';
        layers_.push_back({.path = prefix + std::string(layer["__identifier"].text()),
                           .where = layer["__type"].span()});
        own_.push_back(layer);
      }
    }
  }

  [[nodiscard]] std::string_view description() const override { return "an LDtk level"; }

  std::optional<TilePattern> tile_numbered(std::int32_t number) override {
    return TilePattern{0, Point{number, 0}};
  }

  std::optional<Vec2d> cell_size(std::size_t layer) override {
    const double side = own_[layer]["__gridSize"].number();
    return Vec2d{side, side};
  }

  Cells read(std::size_t layer) override {
    const Node& values = own_[layer]["intGridCsv"];
    const Span where = layers_[layer].where;
    if (!values.is_list())
      fail_data(layer, where, "has no \"intGridCsv\"; save it in LDtk 1.0 or later");
    const auto side = [&](std::string_view key) {
      return std::clamp<std::int64_t>(own_[layer][key].integer(), 0, kMaxCoordinate);
    };
    const std::int64_t width = side("__cWid");
    require_within_limit(layer, width * side("__cHei"), where);
    if (std::ssize(values.children()) != width * side("__cHei")) {
      fail_data(
          layer, values.key_span(),
          fmt::format("has {} for {} by {} cells", counted(std::ssize(values.children()), "value"),
                      width, side("__cHei")));
    }
    Cells cells;
    Point at;
    for (const Node& value : values.children()) {
      if (!value.is_integer() || value.number() < 0 || value.number() > kMaxCoordinate) {
        fail_data(layer, value.span(), fmt::format("has {} for a value", describe(value)));
      }
      const auto number = static_cast<std::int32_t>(value.number());
      if (number != 0) cells.push_back({at, {.atlas = {number, 0}}});
      if (++at.x == width) at = {0, at.y + 1};
    }
    return cells;
  }

 private:
  [[nodiscard]] std::vector<LdtkEntry> chosen(std::vector<LdtkEntry> entries,
                                              const OpenOptions& options) const {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const LdtkEntry& entry : entries) names.push_back(entry.name);
    const std::string wanted = lower_case(options.level);
    if (wanted.empty() && (options.every_level || entries.size() <= 1)) return entries;
    std::erase_if(entries, [&](const LdtkEntry& entry) {
      return lower_case(entry.name) != wanted &&
             lower_case(entry.level["identifier"].text()) != wanted;
    });
    if (entries.size() == 1) return entries;
    fail_file(code::kUnknownLayer, source_.name(),
              wanted.empty()
                  ? fmt::format("the project has {} levels; pick one with --level", names.size())
                  : fmt::format("the project has {} named {}",
                                counted(std::ssize(entries), "level"), in_quotes(options.level)),
              "its levels are " + listed(names));
  }

  std::vector<Node> own_;
};

}  // namespace

Format ldtk_format() {
  return {.extensions = {".ldtk", ".ldtkl"},
          .json = true,
          .recognises = is_ldtk,
          .open = open_as<LdtkLevel>};
}

}  // namespace sortie::tiles
