// Tiled's objects and image layers, as shapes and as pictures.

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/map.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::level {
namespace {

/// The corners of a <polygon> or a <polyline>, or of the JSON list for one.
Polygon tiled_points(const TiledElement& list) {
  Polygon corners;
  const auto add = [&](std::optional<Vec2d> corner, std::string_view written, Span where) {
    if (!corner) fail(code::kLayerData, where, in_quotes(written) + " is not a point");
    corners.push_back(*corner);
  };
  for (const Node& point : list.json().children())
    add(point.as_point(), point.span().text(), point.span());
  for (const std::string_view word : split(list.text("points"), ' ')) {
    const std::string_view pair = trimmed(word);
    if (pair.empty()) continue;
    const std::vector<std::string_view> parts = split(pair, ',');
    const auto x = parse_number(parts.front());
    const auto y = parse_number(parts.back());
    add(parts.size() == 2 && x && y ? std::optional(Vec2d{*x, *y}) : std::nullopt, pair,
        list.where("points"));
  }
  return corners;
}

/// The point of a tile object's box that lies at its place, from (0, 0) to (1, 1).
Vec2d object_anchor(std::string_view alignment, bool is_isometric) {
  if (alignment.empty() || alignment == "unspecified") return {is_isometric ? 0.5 : 0, 1};
  return {alignment.ends_with("left")    ? 0
          : alignment.ends_with("right") ? 1
                                         : 0.5,
          alignment.starts_with("top")      ? 0
          : alignment.starts_with("bottom") ? 1
                                            : 0.5};
}

}  // namespace

Affine turn_by(double degrees) {
  const Vec2d right = unit_at_degrees(degrees);
  return {right, {-right.y, right.x}};
}

void move_tile(TileData& tile, const Affine& transform) {
  tile.placement = transform * tile.placement;
  for (CollisionShape& shape : tile.collision)
    shape.corners = transformed(shape.corners, transform);
}

Affine isometric_projection(Vec2d cell_size, double rows) {
  const double across = cell_size.y > 0 ? cell_size.x / cell_size.y / 2 : 1;
  return {{across, 0.5}, {-across, 0.5}, {rows * cell_size.x / 2, 0}};
}

Affine TiledObject::transform(const Affine& projection) const {
  return Affine::shift(projection({own.number("x"), own.number("y")})) *
         turn_by(number("rotation"));
}

std::optional<CollisionShape> TiledObject::shape(const Affine& projection) const {
  const auto has = [](const TiledElement& object, std::string_view kind) {
    return object.child(kind) && object.child(kind).json().boolean(true);
  };
  constexpr std::array<std::string_view, 5> kKinds{"polygon", "polyline", "ellipse", "point",
                                                   "text"};
  const bool has_own_kind =
      std::ranges::any_of(kKinds, [&](std::string_view kind) { return has(own, kind); });
  const TiledElement& form = has_own_kind ? own : base;
  const Vec2d size{number("width"), number("height")};
  CollisionShape result;
  if (has(form, "polygon")) {
    result.corners = tiled_points(form.child("polygon"));
  } else if (has(form, "polyline")) {
    result = {tiled_points(form.child("polyline")), CollisionShape::Kind::line};
  } else if (size.x <= 0 || size.y <= 0 || has(form, "point") || has(form, "text")) {
    return {};
  } else if (has(form, "ellipse")) {
    const Affine from_circle = Affine::shift(size / 2.0) * Affine::scale(size / 2.0);
    for (int degrees = 0; degrees < 360; degrees += 15)
      result.corners.push_back(from_circle(unit_at_degrees(degrees)));
  } else {
    result.corners = box_outline({{}, size});
  }
  if (result.corners.size() < (result.kind == CollisionShape::Kind::line ? 2 : 3)) return {};
  result.corners =
      transformed(result.corners, transform(projection) * Affine{projection.x, projection.y});
  return result;
}

std::optional<TileData> TiledMap::object_tile(const TiledObject& object) {
  const auto id =
      static_cast<std::uint32_t>(std::clamp<double>(object.number("gid"), 0, UINT32_MAX));
  const std::optional<Tile> tile = id == 0 ? std::nullopt : object.sets->tile_of(id);
  const std::optional<TileData> usual = tile ? object.sets->drawn(*tile, {}) : std::nullopt;
  if (!usual) return {};
  Vec2d size{object.number("width"), object.number("height")};
  if (size.x == 0 || size.y == 0) size = to_vector(usual->size);
  TileData data = object.sets->drawn(*tile, size).value_or(*usual);
  const Vec2d anchor = object_anchor((*object.sets)[tile->source].element.text("objectalignment"),
                                     grid_.layout == GridLayout::diamond_down);
  move_tile(data, object.transform(projection_) *
                      Affine::shift({-anchor.x * size.x, (1 - anchor.y) * size.y}));
  return data;
}

Picture TiledMap::image_picture(const OtherLayer& layer) {
  Box2d part{{}, to_vector(sets_.size_of(*layer.image, layer.element))};
  const Box2d shown = frame().value_or(part);
  for (const auto& [key, axis] :
       {std::pair("repeatx", &Vec2d::x), std::pair("repeaty", &Vec2d::y)}) {
    if (layer.element.number(key) == 0) continue;
    part.min.*axis = shown.min.*axis - layer.transform.origin.*axis;
    part.max.*axis = shown.max.*axis - layer.transform.origin.*axis;
  }
  return {.texture = layer.image,
          .outline = box_outline(part),
          .beyond = Picture::Beyond::repeat,
          .box_opacity = 0.4};
}

Scenery TiledMap::scenery(std::vector<TileLayer> tiles) {
  Scenery scenery{std::move(tiles)};
  for (const OtherLayer& layer : others_) {
    std::vector<Picture>& pictures = scenery.pictures.emplace_back(PictureLayer{layer}).pictures;
    if (layer.image != nullptr) pictures.push_back(image_picture(layer));
    std::vector<TiledElement> elements = layer.element.each("object", "objects");
    if (layer.element.text("draworder") != "index")
      std::ranges::stable_sort(elements, {},
                               [](const TiledElement& each) { return each.number("y"); });
    for (const TiledElement& element : elements) {
      const TiledObject object = sets_.object(element);
      if (object.number("visible", 1) == 0) continue;
      if (const std::optional<TileData> tile = object_tile(object);
          tile && tile->texture != nullptr) {
        const Vec2d corner = to_vector(tile->corner);
        pictures.push_back({tile->texture, box_outline({corner, corner + to_vector(tile->size)}),
                            tile->placement * Affine::shift(corner * -1.0)});
      } else if (layer.visible) {
        ++scenery.left_out[element.child("text") ? "text label" : "plain object"];
      }
    }
  }
  return scenery;
}

Bodies TiledMap::bodies() {
  Bodies bodies;
  for (const OtherLayer& layer : others_) {
    if (!layer.has_objects) continue;
    std::vector<CollisionShape>& shapes =
        bodies.fixed.emplace_back(ShapeLayer{layer, {}, true}).shapes;
    for (const TiledElement& element : layer.element.each("object", "objects")) {
      const TiledObject object = sets_.object(element);
      if (const std::optional<TileData> tile = object_tile(object)) {
        shapes.insert(shapes.end(), tile->collision.begin(), tile->collision.end());
        if (tile->collision.empty())
          shapes.push_back(
              {transformed(box_outline({{}, to_vector(tile->size)}), tile->placement)});
      } else if (std::optional<CollisionShape> shape = object.shape(projection_)) {
        shapes.push_back(std::move(*shape));
      }
    }
  }
  return bodies;
}

std::vector<LevelNode> TiledMap::nodes() {
  std::vector<LevelNode> nodes;
  for (const OtherLayer& layer : others_) {
    const std::size_t parent = nodes.size();
    nodes.push_back({layer.path, {}, layer.transform});
    for (const TiledElement& element : layer.element.each("object", "objects")) {
      const TiledObject object = sets_.object(element);
      nodes.push_back({fmt::format("{}/{}#{}", layer.path, object.holder("name").text("name"),
                                   element.whole("id", 0)),
                       parent, layer.transform * object.transform(projection_)});
    }
  }
  return nodes;
}

}  // namespace sortie::level
