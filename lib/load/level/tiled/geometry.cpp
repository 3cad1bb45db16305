// Where Tiled draws a map's cells and layers.
#include <algorithm>
#include <cmath>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/tiled/map.hpp"

namespace sortie::level {
namespace {

/// Empty for an XML element that is no layer. Tiled drops a layer of an unknown type in silence, so
/// such a layer is refused here.
std::string layer_type(const TiledElement& layer) {
  if (!layer.is_xml()) {
    const std::vector<std::string> types{"tilelayer", "objectgroup", "imagelayer", "group"};
    if (!layer.has("type") || layer.where("type").text() == "\"\"") {
      fail(code::kLayerData, layer.json().span(), "a layer must have a \"type\"",
           "give " + listed(types, "or"));
    }
    std::string type = layer.choice("type", types);
    if (type == "group" && !layer.json()["layers"].is_list())
      fail(code::kLayerData, layer.where("type"), "a group must have a list of \"layers\"");
    return type;
  }
  const std::vector<std::string> types{"layer", "objectgroup", "imagelayer", "group"};
  const std::string_view type = layer.xml().name;
  if (std::ranges::find(types, type) != types.end()) return std::string(type);
  const bool is_like_a_layer =
      layer.has("name") || layer.has("id") || layer.child("data") || layer.child("layer");
  if (type == "tileset" || !is_like_a_layer) return {};
  fail(code::kLayerData, layer.xml().name_span(), "Tiled has no layer type " + in_quotes(type),
       suggestion(type, types, "types"));
}

}  // namespace

Grid tiled_grid(const TiledElement& map) {
  const std::string_view orientation =
      map.has("orientation") ? map.text("orientation") : "orthogonal";
  Vec2d size = to_vector({map.whole("tilewidth", 0), map.whole("tileheight", 0)});
  if (orientation == "orthogonal") return {.cell_size = size};
  if (orientation == "isometric")
    return Grid::of(GridShape::isometric, GridLayout::diamond_down, false, size);
  if (orientation != "staggered" && orientation != "hexagonal") {
    fail(code::kUnsupportedMap, map.where("orientation"),
         "the map's orientation is " + in_quotes(orientation),
         "sortie knows orthogonal, isometric, staggered and hexagonal");
  }
  size = {2 * std::floor(size.x / 2), 2 * std::floor(size.y / 2)};
  const bool hexagonal = orientation == "hexagonal";
  Grid grid{.shape = hexagonal ? GridShape::hexagonal : GridShape::isometric,
            .layout = map.choice("staggerindex", {"odd", "even"}) == "even"
                          ? GridLayout::stacked_offset
                          : GridLayout::stacked,
            .offsets_columns = map.choice("staggeraxis", {"y", "x"}) == "x",
            .cell_size = size,
            .step = size / 2.0,
            .joins_as_diamonds = true};
  const double side = hexagonal ? map.whole("hexsidelength", 0) : 0;
  double& pitch = grid.offsets_columns ? grid.step.x : grid.step.y;
  pitch = std::trunc(pitch - side / 2) + side;
  return grid;
}

void TiledMap::add_layers_in(const TiledElement& parent, const Layer& group) {
  for (const TiledElement& child : parent.each("", "layers")) {
    const std::string type = layer_type(child);
    if (type.empty()) continue;
    Layer layer = group;
    layer.path += child.text("name");
    layer.where = child.is_xml() ? child.xml().name_span() : child.where("type");
    layer.transform.origin += Vec2d{child.number("offsetx"), child.number("offsety")};
    layer.visible &= child.number("visible", 1) != 0;
    const auto [r, g, b, a] = tiled_color(child.text("tintcolor")).value_or(canvas::rgb(0xffffff));
    layer.tint = layer.tint *
                 Tint{{r / 255.0, g / 255.0, b / 255.0, a / 255.0 * child.number("opacity", 1)}};
    if (type == "group") {
      layer.path += '/';
      add_layers_in(child, layer);
      continue;
    }
    offsets_ = offsets_.with(layer.transform.origin);
    layer.order.steps = {static_cast<double>(layers_.size() + others_.size())};
    if (type == "objectgroup" || type == "imagelayer") {
      const bool has_image =
          type == "imagelayer" &&
          !(child.is_xml() ? child.child("image").text("source") : child.text("image")).empty();
      others_.push_back({std::move(layer), child, type == "objectgroup",
                         has_image ? sets_.add_texture(child) : nullptr});
      continue;
    }
    layer.transform.origin += first_corner_;
    layers_.push_back(std::move(layer));
    elements_.push_back(child);
  }
}

std::optional<Box2d> TiledMap::frame() {
  std::optional<CellBox> cells = extent_;
  for (std::size_t layer = 0; layer < layers_.size() && !extent_; ++layer) {
    const Cells used = read(layer);
    if (used.empty()) continue;
    // Tiled keeps an infinite map in chunks of 16 cells, and shows each whole.
    const auto [min, max] = used.bounds();
    const CellBox chunks{{min.x & ~15, min.y & ~15}, {max.x | 15, max.y | 15}};
    cells = cells.value_or(chunks).with(chunks);
  }
  if (!cells) return {};
  std::optional<Box2d> frame;
  // On a staggered map, the furthest cell may be one in from a corner.
  const auto [min, max] = *cells;
  for (const std::int32_t x :
       {min.x, std::min(min.x + 1, max.x), std::max(max.x - 1, min.x), max.x}) {
    for (const std::int32_t y :
         {min.y, std::min(min.y + 1, max.y), std::max(max.y - 1, min.y), max.y}) {
      const Vec2d center = first_corner_ + grid_.center({x, y});
      const Box2d cell{center - grid_.cell_size / 2.0, center + grid_.cell_size / 2.0};
      frame = frame.value_or(cell).with(cell);
    }
  }
  return Box2d{frame->min + Vec2d{std::floor(offsets_.min.x), std::floor(offsets_.min.y)},
               frame->max + Vec2d{std::ceil(offsets_.max.x), std::ceil(offsets_.max.y)}};
}

}  // namespace sortie::level
