// The IntGrid layers of an LDtk project, or of one of its separate level files.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"
#include "load/level/pair.hpp"

namespace sortie::level {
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
    definitions_ = file.root["defs"];
    const std::vector<LdtkEntry> entries = chosen(levels_of_project(file.root), file.options);
    for (auto [name, level] : entries) {
      if (const Node path = level["externalRelPath"];
          path.is_string() && !level["layerInstances"].is_list()) {
        level = parse_json(file.files, file.files.read_text(
                                           path_beside(source_.name(), path.text()), path.span()));
      }
      for (const Node& layer : level["layerInstances"].children()) {
        const std::string prefix = entries.size() == 1 ? "" : name + '/';
        const Vec2d offset{layer["__pxTotalOffsetX"].number(), layer["__pxTotalOffsetY"].number()};
        // The top layer comes first.
        Layer own{.path = prefix + std::string(layer["__identifier"].text()),
                  .where = layer["__type"].span(),
                  .transform = Affine::shift(offset),
                  .visible = layer["visible"].boolean(true),
                  .tint = {{1, 1, 1, layer["__opacity"].number(1)}},
                  .order = {.z_index = -static_cast<int>(layers_.size() + painted_.size())}};
        if (layer["__tilesetRelPath"].is_string()) painted_.emplace_back(own, layer);
        if (layer["__type"].text() != "IntGrid") continue;
        own.visible &= !layer["__tilesetRelPath"].is_string();  // Its tiles show in its place.
        layers_.push_back(std::move(own));
        own_.push_back(layer);
      }
    }
  }

  [[nodiscard]] std::string_view description() const override { return "an LDtk level"; }

  std::optional<TilePattern> tile_numbered(std::int32_t number) override {
    return TilePattern{0, Point{number, 0}};
  }

  std::optional<Grid> grid(std::size_t layer) override {
    const double side = own_[layer]["__gridSize"].number();
    return side > 0 ? std::optional(Grid{.cell_size = {side, side}}) : std::nullopt;
  }

  std::vector<LooseTiles> loose_tiles() override {
    std::vector<LooseTiles> all;
    for (const auto& [layer, saved] : painted_) {
      const Texture& texture = texture_of(saved);
      std::int64_t side = saved["__gridSize"].integer();
      for (const Node& set : definitions_["tilesets"].children()) {
        if (set["uid"].integer() == saved["__tilesetDefUid"].integer(-1))
          side = set["tileGridSize"].integer();
      }
      const auto pixels =
          static_cast<std::int32_t>(std::clamp<std::int64_t>(side, 0, kMaxCoordinate));
      const Vec2d half = to_vector({pixels, pixels}) / 2.0;
      std::vector<TileData>& tiles = all.emplace_back(LooseTiles{layer}).tiles;
      for (const std::string_view list : {"autoLayerTiles", "gridTiles"}) {
        for (const Node& tile : saved[list].children()) {
          const auto flips = static_cast<std::int32_t>(tile["f"].integer() & 3) * kFlipH;
          tiles.push_back({.texture = &texture,
                           .corner = pair_of(tile["src"]),
                           .size = {pixels, pixels},
                           .placement = Affine::shift(tile["px"].point() + half) * flips_of(flips) *
                                        Affine::shift(half * -1.0),
                           .tint = {{1, 1, 1, tile["a"].number(1)}}});
        }
      }
    }
    return all;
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
  /// Its path starts at the project, which for a separate level file is one folder up.
  const Texture& texture_of(const Node& layer) {
    const Node& written = layer["__tilesetRelPath"];
    const std::string path =
        path_beside(source_.name(), (definitions_ ? "" : "../") + std::string(written.text()));
    return textures_.try_emplace(path, Texture{path, is_plain_file(path), written.span()})
        .first->second;
  }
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
  std::vector<std::pair<Layer, Node>> painted_;  ///< The layers of any type that have a tile set.
  Node definitions_;
  std::map<std::string, Texture> textures_;
};

}  // namespace

Format ldtk_format() {
  return {.extensions = {".ldtk", ".ldtkl"},
          .json = true,
          .recognises = is_ldtk,
          .open = open_as<LdtkLevel>};
}

}  // namespace sortie::level
