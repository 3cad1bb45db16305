#include "load/level/tiled/tile_set.hpp"

#include <algorithm>
#include <charconv>

#include "formats/files/paths.hpp"
#include "formats/image/png.hpp"
#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::level {
namespace {

Affine turn_by(double degrees) {
  const Vec2d right = unit_at_degrees(degrees);
  return {right, {-right.y, right.x}};
}

/// An object's outline, from its own corner. Points and open lines have none.
Polygon outline_of(const TiledElement& object) {
  Polygon corners;
  if (const TiledElement polygon = object.child("polygon")) {
    for (const Node& point : polygon.json().children()) corners.push_back(point.point());
    for (const std::string_view pair : split(polygon.text("points"), ' ')) {
      const std::vector<std::string_view> parts = split(pair, ',');
      if (parts.size() == 2)
        corners.push_back({parse_number(parts[0]).value_or(0), parse_number(parts[1]).value_or(0)});
    }
    return corners;
  }
  const Vec2d size{object.number("width"), object.number("height")};
  if (size.x <= 0 || size.y <= 0 || object.child("polyline")) return {};
  const TiledElement ellipse = object.child("ellipse");
  if (!ellipse || !ellipse.json().boolean(true)) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  const Affine from_circle = Affine::shift(size / 2.0) * Affine::scale(size / 2.0);
  for (int degrees = 0; degrees < 360; degrees += 15)
    corners.push_back(from_circle(unit_at_degrees(degrees)));
  return corners;
}

std::vector<CollisionPolygon> collision_objects(const TiledElement& tile, const Affine& placement) {
  std::vector<CollisionPolygon> polygons;
  for (const TiledElement& object : tile.child("objectgroup").each("object", "objects")) {
    const Affine place = placement * Affine::shift({object.number("x"), object.number("y")}) *
                         turn_by(object.number("rotation"));
    Polygon corners = outline_of(object);
    for (Vec2d& corner : corners) corner = place(corner);
    if (corners.size() >= 3) polygons.push_back({0, std::move(corners)});
  }
  return polygons;
}

}  // namespace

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

TiledSets::TiledSets(Files& files, const TiledElement& map, const Grid& grid)
    : files_(files), grid_(grid) {
  for (const TiledElement& set : map.each("tileset", "tilesets"))
    sets_.push_back({set, set.whole("firstgid", 1)});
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
    const auto size = canvas::png_size(files_.read_bytes(texture.path, texture.named_at).bytes());
    if (size) return {size->first, size->second};
  }
  const TiledElement image = owner.child("image");
  return owner.is_xml() ? Point{image.whole("width", 0), image.whole("height", 0)}
                        : Point{owner.whole("imagewidth", 0), owner.whole("imageheight", 0)};
}

void TiledSets::read(TiledSet& set) {
  if (const Span named_at = set.element.where("source"); named_at.source != nullptr) {
    const Source& file = files_.read_text(
        path_beside(named_at.source->name(), set.element.text("source")), named_at);
    set.element = files_.parsed<TiledElement>(file, [&](Files& lasting) {
      const bool is_xml = trimmed(file.bytes().substr(file.text_begin())).starts_with('<');
      return is_xml ? TiledElement(&parse_xml(file, lasting.memory()))
                    : TiledElement(parse_json(lasting, file));
    });
  }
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

std::optional<TileData> TiledSets::find(const Tile& tile) {
  if (tile.source < 0 || tile.source >= std::ssize(sets_)) return {};
  const TiledSet& set = (*this)[tile.source];
  const std::int64_t id = tile.atlas.y * set.columns + tile.atlas.x;
  const auto described = set.tiles.find(id);
  const TiledSet::SavedTile own =
      described == set.tiles.end() ? TiledSet::SavedTile() : described->second;
  if (set.texture == nullptr ? !own.element : set.count > 0 && id >= set.count) return {};

  TileData data{.texture = set.texture, .size = set.tile_size};
  if (set.texture != nullptr) {
    const auto pixel = [&](std::int64_t index, std::int64_t size) {
      return static_cast<std::int32_t>(set.margin + index * (size + set.spacing));
    };
    data.corner = {pixel(tile.atlas.x, data.size.x), pixel(tile.atlas.y, data.size.y)};
  } else if (own.texture != nullptr) {
    const Point whole = size_of(*own.texture, own.element);
    data = {own.texture,
            {own.element.whole("x", 0), own.element.whole("y", 0)},
            {own.element.whole("width", whole.x), own.element.whole("height", whole.y)}};
  }
  // A tile stands on the bottom left corner of its cell, and is flipped or turned about its middle.
  const Vec2d size = to_vector(data.size);
  const bool turns = grid_.shape == GridShape::hexagonal;
  const Vec2d shown = !turns && (tile.alt & kTranspose) != 0 ? Vec2d{size.y, size.x} : size;
  const TiledElement offset = set.element.child("tileoffset");
  const Vec2d middle{offset.number("x") + (shown.x - grid_.cell_size.x) / 2,
                     offset.number("y") + (grid_.cell_size.y - shown.y) / 2};
  const int degrees =
      ((tile.alt & kTranspose) != 0 ? 60 : 0) + ((tile.alt & kHexTurn) != 0 ? 120 : 0);
  const Affine flips =
      turns ? turn_by(degrees) * flips_of(tile.alt & ~kTranspose) : flips_of(tile.alt);
  data.placement = Affine::shift(middle) * flips * Affine::shift(size / -2.0);
  data.collision = collision_objects(own.element, data.placement);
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
      if (!collision_objects(tile.element, {}).empty()) return true;
    }
  }
  return false;
}

}  // namespace sortie::level
