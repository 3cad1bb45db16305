#include "load/level/tiled/tile_set.hpp"

#include <algorithm>
#include <charconv>

#include "formats/files/paths.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"

namespace sortie::level {
std::optional<canvas::Color> tiled_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t hex = 0;
  if ((text.size() != 6 && text.size() != 8) ||
      std::from_chars(text.data(), text.data() + text.size(), hex, 16).ec != std::errc())
    return {};
  canvas::Color color = canvas::rgb(hex);
  if (text.size() == 8) color.a = hex >> 24;
  return color;
}

Point TiledSet::atlas_of(std::int64_t id) const {
  const auto [row, column] = std::div(
      static_cast<std::int32_t>(id), columns == 0 ? INT32_MAX : static_cast<std::int32_t>(columns));
  return {column, row};
}

TiledSets::TiledSets(Files& files, Diagnostics& diagnostics, const TiledElement& map,
                     const Grid& grid)
    : files_(files), diagnostics_(diagnostics), grid_(grid) {
  std::vector<TiledElement> sets = map.each("tileset", "tilesets");
  if (sets.empty() && map.child("tileset"))
    sets = {map.child("tileset")};  // A JSON template has one.
  for (const TiledElement& set : sets) sets_.push_back({set, set.whole("firstgid", 1)});
}

std::optional<Tile> TiledSets::tile_of(std::uint32_t id) {
  const std::int64_t plain = id & kTiledIdBits;
  std::size_t after = sets_.size();
  while (after > 0 && first_id(after - 1) > plain) --after;
  if (after == 0) return {};
  const TiledSet& set = (*this)[after - 1];
  return Tile{static_cast<std::int32_t>(after - 1), set.atlas_of(plain - set.first_id),
              static_cast<std::int32_t>(reversed_nibble(id >> 28)) * kFlipH};
}

TiledElement TiledSets::read_file(const std::string& path, Span named_at) {
  const Source& file = files_.read_text(path, named_at);
  return files_.parsed<TiledElement>(file, [&](Files& lasting) {
    const bool is_xml = trimmed(file.bytes().substr(file.text_begin())).starts_with('<');
    return is_xml ? TiledElement(&parse_xml(file, lasting.memory()))
                  : TiledElement(parse_json(lasting, file));
  });
}

TiledObject TiledSets::object(const TiledElement& element) {
  const Span named_at = element.where("template");
  if (named_at.source == nullptr) return {element, {}, this};
  const std::string path = path_beside(named_at.source->name(), element.text("template"));
  const auto [found, is_new] = templates_.try_emplace(path);
  Template& own = found->second;
  if (is_new && files_.system().is_plain_file(path)) {
    const TiledElement root = read_file(path, named_at);
    own = {root.child("object"), std::make_unique<TiledSets>(files_, diagnostics_, root, grid_)};
  } else if (is_new) {
    diagnostics_.report(code::kMissingResource, named_at,
                        "the template " + in_quotes(path) +
                            " is not there, so its objects have only what is saved here");
  }
  return {element, own.object, element.has("gid") || !own.object ? this : own.sets.get()};
}

const Texture* TiledSets::add_texture(const TiledElement& owner) {
  const TiledElement image = owner.is_xml() ? owner.child("image") : owner;
  const std::string_view key = owner.is_xml() ? "source" : "image";
  if (!image.has(key)) return nullptr;
  const std::string path = path_beside(image.where(key).source->name(), image.text(key));
  return &textures_.emplace_back(
      Texture{path, files_.system().is_plain_file(path), image.where(key),
              tiled_color(image.text(owner.is_xml() ? "trans" : "transparentcolor"))});
}

/// Tiled goes by the picture itself, whatever size was saved for it.
Point TiledSets::size_of(const Texture& texture, const TiledElement& owner) {
  if (texture.exists) {
    const auto header =
        canvas::picture_header(files_.read_bytes(texture.path, texture.named_at).bytes());
    if (header.width > 0) return {header.width, header.height};
  }
  const TiledElement image = owner.child("image");
  return owner.is_xml() ? Point{image.whole("width", 0), image.whole("height", 0)}
                        : Point{owner.whole("imagewidth", 0), owner.whole("imageheight", 0)};
}

void TiledSets::read(TiledSet& set) {
  // Tiled has its own marks for automapping built in, under such a path.
  set.is_read = set.is_built_in = set.element.text("source").starts_with(":/");
  if (set.is_built_in) return;
  if (const Span named_at = set.element.where("source"); named_at.source != nullptr)
    set.element =
        read_file(path_beside(named_at.source->name(), set.element.text("source")), named_at);
  const TiledElement& own = set.element;
  set.tile_size = {own.whole("tilewidth", 0), own.whole("tileheight", 0)};
  set.margin = own.whole("margin", 0);
  set.spacing = own.whole("spacing", 0);
  for (const TiledElement& tile : own.each("tile", "tiles")) {
    // Before Tiled 1.2, a JSON tile set kept its tiles in an object, by id.
    const auto id = tile.has("id") ? tile.whole("id") : parse_integer(tile.json().key());
    if (id) set.tiles[*id] = {tile, add_texture(tile)};
  }
  set.texture = add_texture(own);
  set.is_read = true;
  // A collection's ids have gaps, and its columns are for show.
  if (set.texture == nullptr) return;
  const auto along = [&](std::int64_t side, std::int64_t tile) {
    return tile + set.spacing > 0
               ? std::clamp<std::int64_t>((side - set.margin + set.spacing) / (tile + set.spacing),
                                          0, INT32_MAX)
               : 0;
  };
  const Point size = size_of(*set.texture, own);
  set.columns = along(size.x, set.tile_size.x);
  set.count = set.columns * along(size.y, set.tile_size.y);
  if (set.texture->exists && set.count > 0) return;
  set.columns = std::max(own.whole("columns", static_cast<std::int32_t>(set.columns)), 0);
  set.count = own.whole("tilecount", 0);
}

std::optional<TileData> TiledSets::region_of(const TiledSet& set, std::int64_t id) {
  if (set.texture != nullptr) {
    if (id < 0 || (set.count > 0 && id >= set.count)) return {};
    const auto pixel = [&](std::int64_t index, std::int64_t size) {
      return static_cast<std::int32_t>(set.margin + index * (size + set.spacing));
    };
    const Point atlas = set.atlas_of(id);
    return TileData{set.texture,
                    {pixel(atlas.x, set.tile_size.x), pixel(atlas.y, set.tile_size.y)},
                    set.tile_size};
  }
  const auto saved = set.tiles.find(id);
  if (saved == set.tiles.end()) return set.is_built_in ? std::optional(TileData()) : std::nullopt;
  const auto& [own, texture] = saved->second;
  if (texture == nullptr) return TileData{.size = set.tile_size};
  const Point whole = size_of(*texture, own);
  return TileData{texture,
                  {own.whole("x", 0), own.whole("y", 0)},
                  {own.whole("width", whole.x), own.whole("height", whole.y)}};
}

/// The shapes, in the pixels of a tile that is `height` tall.
std::vector<CollisionShape> TiledSets::collision_of(const TiledSet& set, const TiledElement& tile,
                                                    double height) {
  Affine projection;
  if (const TiledElement grid = set.element.child("grid");
      grid.text("orientation") == "isometric") {
    const Vec2d size{grid.number("width"), grid.number("height")};
    projection = Affine::shift({0, height - size.y}) * isometric_projection(size, 1);
  }
  std::vector<CollisionShape> shapes;
  for (const TiledElement& element : tile.child("objectgroup").each("object", "objects")) {
    if (auto shape = object(element).shape(projection)) shapes.push_back(std::move(*shape));
  }
  return shapes;
}

std::optional<TileData> TiledSets::drawn(const Tile& tile, std::optional<Vec2d> size) {
  if (tile.source < 0 || tile.source >= std::ssize(sets_)) return {};
  const TiledSet& set = (*this)[tile.source];
  const std::int64_t id = tile.atlas.y * set.columns + tile.atlas.x;
  std::optional<TileData> data = region_of(set, id);
  if (!data) return {};
  const auto saved = set.tiles.find(id);
  const TiledElement own = saved == set.tiles.end() ? TiledElement() : saved->second.element;
  const auto frames = (own.is_xml() ? own.child("animation") : own).each("frame", "animation");
  if (!frames.empty()) data = region_of(set, frames.front().whole("tileid", 0)).value_or(*data);

  const Vec2d natural = to_vector(data->size);
  const Vec2d box =
      size.value_or(set.element.text("tilerendersize") == "grid" ? grid_.cell_size : natural);
  Vec2d scale = data->size.x > 0 && data->size.y > 0 ? Vec2d{box.x / natural.x, box.y / natural.y}
                                                     : Vec2d{1, 1};
  if (set.element.text("fillmode") == "preserve-aspect-fit")
    scale.x = scale.y = std::min(scale.x, scale.y);
  // A tile is flipped or turned about its middle.
  const bool turns = grid_.shape == GridShape::hexagonal;
  const Vec2d shown = !turns && (tile.alt & kTranspose) != 0 ? Vec2d{box.y, box.x} : box;
  const TiledElement offset = set.element.child("tileoffset");
  const Vec2d middle{offset.number("x") * scale.x + shown.x / 2,
                     offset.number("y") * scale.y - shown.y / 2};
  const int degrees =
      ((tile.alt & kTranspose) != 0 ? 60 : 0) + ((tile.alt & kHexTurn) != 0 ? 120 : 0);
  const Affine flips =
      turns ? turn_by(degrees) * flips_of(tile.alt & ~kTranspose) : flips_of(tile.alt);
  data->placement =
      Affine::shift(middle) * flips * Affine::scale(scale) * Affine::shift(natural / -2.0);
  data->collision = collision_of(set, own, natural.y);
  for (CollisionShape& shape : data->collision)
    shape.corners = transformed(shape.corners, data->placement);
  return data;
}

// A tile stands on the bottom left corner of its cell.
std::optional<TileData> TiledSets::find(const Tile& tile) {
  std::optional<TileData> data = drawn(tile, {});
  if (data) move_tile(*data, Affine::shift({grid_.cell_size.x / -2, grid_.cell_size.y / 2}));
  return data;
}

std::span<const TerrainSet> TiledSets::terrain_sets() {
  if (terrain_sets_) return *terrain_sets_;
  std::vector<TerrainSet> all;
  for (std::int32_t source = 0; source < std::ssize(sets_); ++source) {
    for (TerrainSet& set : wang_sets((*this)[source], source, grid_)) all.push_back(std::move(set));
  }
  return terrain_sets_.emplace(std::move(all));
}

std::vector<const Texture*> TiledSets::textures() {
  for (std::size_t source = 0; source < size(); ++source) (*this)[source];
  std::vector<const Texture*> all;
  all.reserve(textures_.size());
  for (const Texture& texture : textures_) all.push_back(&texture);
  return all;
}

bool TiledSets::has_collision() {
  for (std::size_t source = 0; source < size(); ++source) {
    for (const auto& [id, tile] : (*this)[source].tiles) {
      if (!collision_of(sets_[source], tile.element, 0).empty()) return true;
    }
  }
  return false;
}

}  // namespace sortie::level
