#include "load/level/godot/tile_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "load/level/cells.hpp"
#include "load/level/codes.hpp"
#include "runtime/support/limits.hpp"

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

std::vector<CollisionShape> collision_of(Files& files, const GodotSection& set,
                                         const GodotSection& tile, const Affine& flips) {
  std::set<std::string_view> one_way;
  for (const GodotEntry& entry : tile.properties) {
    if (entry.key.ends_with("/one_way") && entry.value.text() == "true") one_way.insert(entry.key);
  }
  std::vector<CollisionShape> shapes;
  for (const GodotEntry& entry : tile.properties) {
    std::string_view key = entry.key;
    const auto layer = take_index(key, "physics_layer_");
    const auto index = layer ? take_index(key, "polygon_") : std::nullopt;
    if (!index || key != "points") continue;
    const Node layers =
        godot_value(files, set.property(fmt::format("physics_layer_{}/collision_layer", *layer)));
    const bool is_one_way =
        one_way.contains(fmt::format("physics_layer_{}/polygon_{}/one_way", *layer, *index));
    shapes.push_back({.corners = transformed(godot_points(godot_value(files, &entry)), flips),
                      .physics_layer = *layer,
                      .collision_layers = static_cast<std::uint32_t>(layers.integer(1)),
                      .one_way = {0, is_one_way ? 1.0 : 0.0}});
  }
  return shapes;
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

Polygon godot_points(const Node& array) {
  const std::span<const Node> numbers = array.children();
  Polygon points;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
    points.push_back({numbers[i].number(), numbers[i + 1].number()});
  return points;
}

std::string_view godot_resource_type(Files& files, const GodotSection& resource) {
  const GodotSection& heading = resource.tag == "resource"
                                    ? parse_godot_text(files, *resource.heading.source).front()
                                    : resource;
  return godot_value(files, heading.attribute("type")).text();
}

const GodotTexture& GodotTextures::find(Span reference) {
  const GodotSection* section =
      reference.source == nullptr ? nullptr : godot_referred_section(files_, reference);
  // A texture that holds itself finds this entry, still empty.
  const auto [found, is_new] = found_.try_emplace(section);
  if (!is_new || section == nullptr || depth_ >= limits::kNesting) return found->second;
  ++depth_;
  found->second = read(*section, reference);
  --depth_;
  return found->second;
}

GodotTexture GodotTextures::read(const GodotSection& section, Span reference) {
  const GodotEntry entry{.value = reference};
  if (section.tag == "ext_resource") {
    const GodotFile file = godot_file(files_, &entry);
    if (extension_of(file.path) != ".tres") {
      const bool exists = !file.path.empty();
      GodotTexture found{&textures_.emplace_back(
          Texture{exists ? file.path : file.written, exists, file.named_at})};
      const canvas::PictureHeader header =
          canvas::picture_header(exists ? files_.read_bytes(file.path, file.named_at).bytes() : "");
      if (header.width > 0) found.size = to_vector({header.width, header.height});
      return found;
    }
  }
  const GodotSection& own = *godot_resource(files_, diagnostics_, entry, "");
  const auto value = [&](std::string_view key) { return godot_value(files_, own.property(key)); };
  const std::string_view type = godot_resource_type(files_, own);
  if (type == "CanvasTexture") return find(own.property("diffuse_texture"));
  if (type == "AnimatedTexture") return find(own.property("frame_0/texture"));
  if (type != "AtlasTexture") {
    const double side = type.starts_with("Noise") ? 512 : type == "GradientTexture1D" ? 256 : 64;
    return {&textures_.emplace_back(Texture{.path = std::string(type),
                                            .exists = true,
                                            .named_at = own.heading,
                                            .is_generated = true}),
            value("size").point({value("width").number(side),
                                 value("height").number(type == "GradientTexture1D" ? 1 : side)})};
  }
  GodotTexture part = find(own.property("atlas"));
  Polygon region = godot_points(value("region"));
  Polygon margin = godot_points(value("margin"));
  region.resize(2);
  margin.resize(2);
  const Vec2d whole = part.size.value_or(Vec2d());
  const Vec2d size{region[1].x == 0 ? whole.x : std::floor(region[1].x),
                   region[1].y == 0 ? whole.y : std::floor(region[1].y)};
  const Box2d shown = Box2d::around(part.shift + region[0], part.shift + region[0] + size);
  part.region =
      part.region ? Box2d{part.region->clamp(shown.min), part.region->clamp(shown.max)} : shown;
  part.shift += region[0] - margin[0];
  part.size = size + margin[1];
  return part;
}

Node GodotTileSet::value(const GodotSection* section, std::string_view key) const {
  return godot_value(files_, section == nullptr ? nullptr : section->property(key));
}

GodotTileSet::GodotTileSet(Files& files, Diagnostics& diagnostics, GodotTextures& textures,
                           const GodotSection& resource)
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
    if (const auto id = take_index(key, "sources/")) add_source(*id, entry, diagnostics, textures);
  }
}

void GodotTileSet::add_source(std::int32_t id, const GodotEntry& reference,
                              Diagnostics& diagnostics, GodotTextures& textures) {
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

  source.picture = textures.find(source.section->property("texture"));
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
    const GodotFile file = godot_file(files_, scene);
    return TileData{.scene = file.written.empty() ? "(built in)" : file.written,
                    .scene_path = file.path};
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
  if (const auto& room = source.picture.size;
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
  return TileData{
      .texture = source.picture.texture,
      .corner = whole(Box2d().grown(kMaxCoordinate).clamp(corner + source.picture.shift)),
      .size = whole(size),
      .placement = flips_of(tile.alt) * Affine::shift(anchor * -1.0) * flips_of(own_flips) *
                   Affine::shift(size / -2.0),
      .tint = godot_tint(value(own, "modulate")),
      .z_index = godot_z_index(value(own, "z_index")),
      .sort_offset = value(own, "y_sort_origin").number(),
      .collision = collision_of(files_, resource_, *own, flips_of(tile.alt))};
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
    if (source.picture.texture != nullptr) all.push_back(source.picture.texture);
  }
  return all;
}

bool GodotTileSet::has_collision() {
  return std::ranges::any_of(sources_, [](const auto& each) {
    return each.second.atlas != nullptr && each.second.atlas->has_collision;
  });
}

bool GodotTileSet::has_scenes() const {
  return std::ranges::any_of(sources_, [](const auto& each) {
    return each.second.section != nullptr && each.second.atlas == nullptr;
  });
}

}  // namespace sortie::level
