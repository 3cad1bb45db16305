#include "load/level/godot/tile_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/level/cells.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {
namespace {

constexpr std::int32_t kAllAlternatives = -1;
constexpr std::int64_t kMaxTerrains = 4096;

/// Takes "PREFIX N" and the slash after it from the front of `key`.
std::optional<std::int32_t> take_index(std::string_view& key, std::string_view prefix,
                                       char end = '/') {
  if (!key.starts_with(prefix)) return {};
  const std::size_t stop = std::min(key.find(end, prefix.size()), key.size());
  const std::optional<std::int64_t> number =
      parse_integer(key.substr(prefix.size(), stop - prefix.size()));
  if (!number || *number < 0 || *number > kMaxCoordinate) return {};
  key.remove_prefix(std::min(stop + 1, key.size()));
  return static_cast<std::int32_t>(*number);
}

/// A tile's keys are "X:Y/NAME", or "X:Y/ALTERNATIVE/NAME".
GodotAtlas atlas_in(const GodotSection& source) {
  GodotAtlas atlas;
  for (GodotEntry entry : source.properties) {
    const auto x = take_index(entry.key, "", ':');
    const auto y = x ? take_index(entry.key, "") : std::nullopt;
    if (!y) continue;
    atlas.tiles[{0, {*x, *y}, 0}];
    const std::int32_t alternative = take_index(entry.key, "").value_or(kAllAlternatives);
    atlas.tiles[{0, {*x, *y}, alternative}].properties.push_back(entry);
    atlas.has_collision |=
        entry.key.starts_with("physics_layer_") && entry.key.ends_with("/points");
  }
  return atlas;
}

std::vector<CollisionPolygon> collision_of(Files& files, const GodotSection& tile,
                                           const Affine& flips) {
  std::vector<CollisionPolygon> polygons;
  for (const GodotEntry& entry : tile.properties) {
    std::string_view key = entry.key;
    const auto layer = take_index(key, "physics_layer_");
    if (!layer || !take_index(key, "polygon_") || key != "points") continue;
    const std::span<const Node> numbers = godot_value(files, &entry).children();
    Polygon& corners = polygons.emplace_back(CollisionPolygon{*layer}).corners;
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
      corners.push_back(flips({numbers[i].number(), numbers[i + 1].number()}));
  }
  return polygons;
}

}  // namespace

std::string_view why_unreadable(const GodotFile& file) {
  return file.path.empty() ? "not there" : "a binary file";
}

Tint godot_tint(const Node& color) {
  return {
      {color.at(0).number(1), color.at(1).number(1), color.at(2).number(1), color.at(3).number(1)}};
}

int godot_z_index(const Node& value) {
  return static_cast<int>(std::clamp<std::int64_t>(value.integer(), -4096, 4096));
}

const GodotSection* godot_resource(Files& files, Diagnostics& diagnostics,
                                   const GodotEntry& reference, std::string_view consequence) {
  const GodotSection* section = godot_referred_section(files, &reference);
  if (section == nullptr) {
    diagnostics.report(code::kMissingResource, reference.value,
                       fmt::format("this file has no such resource, so {}", consequence));
  }
  if (section == nullptr || section->tag == "sub_resource") return section;
  const GodotFile file = godot_file(files, &reference);
  if (extension_of(file.path) != ".tres") {
    diagnostics.report(
        code::kMissingResource, section->heading,
        fmt::format("{} is {}, so {}", in_quotes(file.written), why_unreadable(file), consequence));
    return nullptr;
  }
  const GodotSection& last =
      parse_godot_text(files, files.read_text(file.path, file.named_at)).back();
  if (last.tag != "resource")
    fail(code::kLayerData, last.heading, "no [resource] ends this file", "it may be cut short");
  return &last;
}

Node GodotTileSet::value(const GodotSection* section, std::string_view key) const {
  return godot_value(files_, section == nullptr ? nullptr : section->property(key));
}

GodotTileSet::GodotTileSet(Files& files, Diagnostics& diagnostics, const GodotSection& resource)
    : files_(files), resource_(resource) {
  const auto choice = [&](std::string_view key, std::int64_t last) {
    const Node given = value(&resource, key);
    if (given && (!given.is_integer() || given.integer() < 0 || given.integer() > last)) {
      fail(code::kUnsupportedMap, given.span(), fmt::format("{} must be from 0 to {}", key, last));
    }
    return given.integer();
  };
  const Node size = value(&resource, "tile_size");
  grid_ = Grid::of(static_cast<GridShape>(choice("tile_shape", 3)),
                   static_cast<GridLayout>(choice("tile_layout", 5)),
                   choice("tile_offset_axis", 1) == 1, size.point({16, 16}));
  if (!(grid_.cell_size.x > 0 && grid_.cell_size.y > 0))
    fail(code::kLayerData, size.span(), "tile_size must be above 0 both ways");
  for (const GodotEntry& entry : resource.properties) {
    std::string_view key = entry.key;
    if (const auto id = take_index(key, "sources/")) add_source(*id, entry, diagnostics);
  }
}

void GodotTileSet::add_source(std::int32_t id, const GodotEntry& reference,
                              Diagnostics& diagnostics) {
  TileSource& source = sources_[id];
  source.section = godot_resource(files_, diagnostics, reference,
                                  "its tiles are taken to exist, with no picture or collision");
  if (source.section == nullptr) return;
  const auto is_scene = [](const GodotEntry& entry) { return entry.key.starts_with("scenes/"); };
  if (std::ranges::any_of(source.section->properties, is_scene)) return;
  const Span heading = source.section->heading;
  source.atlas = &files_.parsed<GodotAtlas>(
      *heading.source, [&](Files&) { return atlas_in(*source.section); },
      std::to_string(heading.begin));

  const GodotEntry* texture = source.section->property("texture");
  // A CanvasTexture adds lighting to a plain one.
  if (const GodotSection* wrapper = godot_referred_section(files_, texture);
      wrapper != nullptr && wrapper->property("diffuse_texture") != nullptr) {
    texture = wrapper->property("diffuse_texture");
  }
  const GodotFile file = godot_file(files_, texture);
  if (file.written.empty()) return;
  source.texture =
      Texture{file.path.empty() ? file.written : file.path, !file.path.empty(), file.named_at};
  if (extension_of(file.path) != ".png") return;
  if (const auto size = canvas::png_size(files_.read_bytes(file.path, file.named_at).bytes())) {
    source.texture_size = Point{size->first, size->second};
  }
}

std::optional<TileData> GodotTileSet::find(const Tile& tile) {
  const auto known = sources_.find(tile.source);
  if (known == sources_.end()) return {};
  const TileSource& source = known->second;
  const std::int32_t alternative = tile.alt & ~kTransforms;
  if (source.section == nullptr) return TileData();
  if (source.atlas == nullptr) {
    const GodotEntry* scene = source.section->property(fmt::format("scenes/{}/scene", alternative));
    if (scene == nullptr || tile.atlas != Point()) return {};
    const std::string written = godot_file(files_, scene).written;
    return TileData{.scene = written.empty() ? "(built in)" : written};
  }
  const auto part = [&](std::int32_t alt) {
    const auto found = source.atlas->tiles.find({0, tile.atlas, alt});
    return found == source.atlas->tiles.end() ? nullptr : &found->second;
  };
  const GodotSection* own = part(alternative);
  if (own == nullptr) return {};

  const auto pair = [&](const GodotSection* section, std::string_view key, double usual) {
    const auto [x, y] = value(section, key).point({usual, usual});
    return Vec2d{std::clamp(x, -1e4, 1e4), std::clamp(y, -1e4, 1e4)};
  };
  const Vec2d region = pair(source.section, "texture_region_size", 16);
  const Vec2d gap = pair(source.section, "separation", 0);
  const Affine to_pixels = Affine::scale(region + gap);
  const Vec2d corner = pair(source.section, "margins", 0) + to_pixels(to_vector(tile.atlas));
  const Vec2d size = to_pixels(pair(part(kAllAlternatives), "size_in_atlas", 1)) - gap;
  // Godot drops a tile that its picture has no room for.
  if (const auto& room = source.texture_size;
      room && (corner.x + size.x > room->x || corner.y + size.y > room->y))
    return {};

  const auto flag = [&](std::string_view key, std::int32_t flip) {
    return value(own, key).boolean() ? flip : 0;
  };
  const std::int32_t own_flips =
      flag("flip_h", kFlipH) | flag("flip_v", kFlipV) | flag("transpose", kTranspose);
  const auto whole = [](Vec2d v) {
    return Point{static_cast<std::int32_t>(v.x), static_cast<std::int32_t>(v.y)};
  };
  const Vec2d anchor = pair(own, "texture_origin", 0);
  return TileData{.texture = source.texture ? &*source.texture : nullptr,
                  .corner = whole(corner),
                  .size = whole(size),
                  .placement = flips_of(tile.alt) * Affine::shift(anchor * -1.0) *
                               flips_of(own_flips) * Affine::shift(size / -2.0),
                  .tint = godot_tint(value(own, "modulate")),
                  .z_index = godot_z_index(value(own, "z_index")),
                  .sort_offset = value(own, "y_sort_origin").number(),
                  .collision = collision_of(files_, *own, flips_of(tile.alt))};
}

std::span<const TerrainSet> GodotTileSet::terrain_sets() {
  if (terrain_sets_) return *terrain_sets_;
  std::vector<TerrainSet>& sets = terrain_sets_.emplace();
  for (const GodotEntry& entry : resource_.properties) {
    std::string_view key = entry.key;
    const auto index = take_index(key, "terrain_set_");
    if (!index || *index >= kMaxTerrains) continue;
    sets.resize(std::max<std::size_t>(sets.size(), *index + 1));
    TerrainSet& set = sets[*index];
    const Node given = godot_value(files_, &entry);
    if (key == "mode") {
      set.matches_sides = given.integer() != 1;
      set.matches_corners = given.integer() != 2;
    } else if (const auto terrain = take_index(key, "terrain_");
               terrain && *terrain < kMaxTerrains) {
      set.terrains.resize(std::max<std::size_t>(set.terrains.size(), *terrain + 1));
      if (key == "name") set.terrains[*terrain] = given.text();
    }
  }
  for (const auto& [id, source] : sources_) {
    if (source.atlas == nullptr) continue;
    for (const auto& [named, own] : source.atlas->tiles) {
      const std::int64_t index = value(&own, "terrain_set").integer(-1);
      if (index < 0 || index >= std::ssize(sets)) continue;
      const auto terrain = [&](const Node& given) {
        const bool is_known =
            given.integer(-1) >= 0 && given.integer() < std::ssize(sets[index].terrains);
        return is_known ? static_cast<std::int16_t>(given.integer()) : kNoTerrain;
      };
      TerrainTile tile{.tile = {id, named.atlas, named.alt},
                       .center = terrain(value(&own, "terrain")),
                       .probability = std::max(value(&own, "probability").number(1), 0.0)};
      if (tile.center == kNoTerrain || !find(tile.tile)) continue;
      for (const GodotEntry& entry : own.properties) {
        if (!entry.key.starts_with("terrains_peering_bit/")) continue;
        const auto* name =
            std::ranges::find(kPeeringNames, entry.key.substr(entry.key.find('/') + 1));
        if (name != kPeeringNames.end())
          tile.bits[name - kPeeringNames.begin()] = terrain(godot_value(files_, &entry));
      }
      sets[index].tiles.push_back(tile);
    }
  }
  return sets;
}

std::vector<const Texture*> GodotTileSet::textures() {
  std::vector<const Texture*> all;
  for (const auto& [id, source] : sources_) {
    if (source.texture) all.push_back(&*source.texture);
  }
  return all;
}

bool GodotTileSet::has_collision() {
  return std::ranges::any_of(sources_, [](const auto& each) {
    return each.second.atlas != nullptr && each.second.atlas->has_collision;
  });
}

}  // namespace sortie::level
