#include "render/level/level_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <map>

#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/canvas/canvas.hpp"
#include "render/level/stamp.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::level {
namespace {

/// How one tile of one layer is drawn.
struct TileLook {
  const Layer* layer = nullptr;
  TileData data;
  const Image* texture = nullptr;
  Polygon flat;  ///< Without a texture, this is filled with `color`.
  canvas::Color color;
  std::size_t group = 0;  ///< Layers that are sorted by y together have the same.
};

struct PlacedTile {
  const TileLook* look = nullptr;
  Vec2d center;  ///< The cell's centre, in its layer's pixels.

  [[nodiscard]] Affine to_world() const { return look->layer->transform * Affine::shift(center); }
  [[nodiscard]] auto depth() const {
    const DrawOrder& order = look->layer->order;
    const Vec2d anchor =
        order.sorts_cells ? center + Vec2d{0, order.sort_offset + look->data.sort_offset} : Vec2d();
    return std::tuple(order.z_index + look->data.z_index, order.tree, look->group,
                      order.sorted_under.empty() ? 0 : look->layer->transform(anchor).y);
  }
};

canvas::Color flat_color(const Tile& tile) {
  constexpr std::array<std::uint32_t, 8> kColors{0x6b8f71, 0x8f7a5c, 0x5f7fa3, 0xa08a4e,
                                                 0x8a6a8f, 0x5c9094, 0xa36f62, 0x7d8591};
  return canvas::rgb(
      kColors[(hash_step(hash_step(0, tile.source), tile.atlas.key()) >> 32) % kColors.size()]);
}

/// Within a layer: Tiled goes by rows of the picture, and Godot by columns of each quadrant.
void sort_for_drawing(std::vector<Cell>& cells, const Grid& grid, const DrawOrder& order) {
  const auto rank = [&](const Cell& cell) {
    if (order.quadrant == 0)
      return std::tuple(grid.center(cell.at).y * order.direction.y,
                        grid.center(cell.at).x * order.direction.x, 0.0, 0);
    // The quadrants go as if each were one cell: by rows, from the right.
    const auto coarse = [&](std::int32_t at) {
      return (at < 0 ? at - order.quadrant + 1 : at) / order.quadrant;
    };
    const Vec2d quadrant =
        order.sorts_cells ? Vec2d() : grid.center({coarse(cell.at.x), coarse(cell.at.y)});
    return std::tuple(quadrant.y, -quadrant.x, cell.at.x * order.direction.x, cell.at.y);
  };
  if (!std::ranges::is_sorted(cells, {}, rank)) std::ranges::stable_sort(cells, {}, rank);
}

class LevelPainter {
 public:
  LevelPainter(const Level& level, const LevelPictureOptions& options, Files& files,
               Diagnostics& diagnostics)
      : level_(level),
        options_(options),
        files_(files),
        diagnostics_(diagnostics),
        loose_(level.picture_layers()) {
    std::vector<std::string> names = options.layers;
    for (const PictureLayer& layer : loose_) {
      const bool is_named = std::erase_if(names, [&](const std::string& name) {
                              return lower_case(name) == lower_case(layer.path);
                            }) > 0;
      if (!(options.layers.empty() ? layer.visible : is_named)) continue;
      for (const TileData& tile : layer.pictures) {
        const Vec2d size = to_vector(tile.size);
        const Polygon square{tile.placement({}), tile.placement({size.x, 0}), tile.placement(size),
                             tile.placement({0, size.y})};
        tiles_.push_back({&add_look(layer, tile, square, flat_color({0, tile.corner}))});
      }
    }
    if (names.empty() && !options.layers.empty()) return;
    for (const std::size_t layer : chosen_layers(level, names)) {
      if (!names.empty() || level.layers[layer].visible) add_layer(layer);
    }
  }

  Image paint() {
    const std::optional<Box2d> used = options_.frame ? options_.frame : find_frame();
    if (!used)
      level_.fail_at(code::kLayerData, {}, "has no visible tile to draw",
                     "--layer draws a hidden layer too");
    const Box2d frame = *used;
    const Vec2d size = (frame.max - frame.min) * options_.scale;
    canvas::check_image_size(
        std::ceil(size.x), std::ceil(size.y), level_.source->name(),
        fmt::format(
            "{}try a smaller --scale, or one --layer",
            widest_ == nullptr ? "" : "layer " + in_quotes(widest_->path) + " reaches furthest; "));
    Image picture(std::lround(std::ceil(size.x)), std::lround(std::ceil(size.y)));
    const Affine view =
        Affine::scale({options_.scale, options_.scale}) * Affine::shift(frame.min * -1.0);
    canvas::Canvas canvas(picture);
    if (!std::ranges::is_sorted(tiles_, {}, &PlacedTile::depth))
      std::ranges::stable_sort(tiles_, {}, &PlacedTile::depth);
    for (const PlacedTile& tile : tiles_) {
      const TileLook& look = *tile.look;
      if (look.texture != nullptr) {
        stamp(picture, *look.texture, look.data, view * tile.to_world() * look.data.placement,
              look.layer->tint * look.data.tint);
      } else {
        canvas.polygon(moved(look.flat, view * tile.to_world()), look.color);
      }
    }
    if (options_.dimmed) {
      for (canvas::Color& pixel : picture.pixels())
        pixel = over(faded(pixel, 0.6), canvas::rgb(0x10131f));
    }
    for (const Overlay& overlay : options_.overlays) {
      for (const Polygon& shape : overlay.shapes) {
        Polygon corners = moved(shape, view);
        if (overlay.fill > 0) canvas.polygon(corners, faded(overlay.color, overlay.fill));
        corners.push_back(corners.front());
        canvas.polyline(corners, 2, overlay.color);
      }
    }
    return picture;
  }

  std::optional<Box2d> find_frame() {
    if (const std::optional<Box2d> frame = level_.frame()) return frame;
    std::optional<Box2d> box;
    double furthest = 0;
    const auto include = [&](Vec2d point) { box = box.value_or(Box2d{point, point}).with(point); };
    for (const PlacedTile& tile : tiles_) {
      const TileLook& look = *tile.look;
      const Affine to_world =
          look.texture == nullptr ? tile.to_world() : tile.to_world() * look.data.placement;
      const Vec2d size = to_vector(look.data.size);
      const std::array<Vec2d, 4> part{{{}, {size.x, 0}, size, {0, size.y}}};
      for (const Vec2d corner : look.texture == nullptr ? std::span<const Vec2d>(look.flat) : part)
        include(to_world(corner));
      if (const double reach = dot(to_world.origin, to_world.origin); reach >= furthest)
        std::tie(furthest, widest_) = std::pair(reach, look.layer);
    }
    for (const Overlay& overlay : options_.overlays) {
      for (const Polygon& shape : overlay.shapes) std::ranges::for_each(shape, include);
    }
    if (!box) return {};
    constexpr double kRounding = 1e-3;
    return Box2d{{std::floor(box->min.x + kRounding), std::floor(box->min.y + kRounding)},
                 {std::ceil(box->max.x - kRounding), std::ceil(box->max.y - kRounding)}};
  }

 private:
  static Polygon moved(Polygon corners, const Affine& transform) {
    for (Vec2d& corner : corners) corner = transform(corner);
    return corners;
  }

  const Image* image_of(const Texture* texture) {
    if (texture == nullptr) return nullptr;
    if (texture->pixels != nullptr) return texture->pixels;
    const auto [known, is_new] = images_.try_emplace(
        {texture->path, texture->clear ? std::bit_cast<std::uint32_t>(*texture->clear) : 0});
    std::optional<Image>& image = known->second;
    if (!is_new) return image ? &*image : nullptr;
    const std::string_view bytes =
        texture->exists ? files_.read_bytes(texture->path, texture->named_at).bytes() : "";
    if (!canvas::is_png(bytes)) {
      diagnostics_.report(
          code::kMissingResource, texture->named_at,
          fmt::format("the picture {} is not {}, so its tiles are drawn in flat colour",
                      in_quotes(texture->path), texture->exists ? "a PNG" : "there"));
      return nullptr;
    }
    image = canvas::decode_png(bytes, texture->path);
    if (texture->clear) std::ranges::replace(image->pixels(), *texture->clear, canvas::Color());
    return &*image;
  }

  const TileLook& add_look(const Layer& layer, const TileData& data, const Polygon& flat,
                           canvas::Color color) {
    const TileLook* last = looks_.empty() ? nullptr : &looks_.back();
    const bool is_with_last =
        last != nullptr &&
        (last->layer == &layer || (!layer.order.sorted_under.empty() &&
                                   last->layer->order.sorted_under == layer.order.sorted_under));
    return looks_.emplace_back(TileLook{&layer, data, image_of(data.texture), flat,
                                        faded(color, std::clamp(layer.tint.channels[3], 0.0, 1.0)),
                                        is_with_last ? last->group : looks_.size()});
  }

  void add_layer(std::size_t index) {
    const TileLayer& layer = level_.layers[index];
    const Grid grid = layer.grid();
    TileSet* const set = layer.tile_set();
    const Cells saved = layer.cells();
    std::map<Tile, const TileLook*> looks;
    for (const TileUse& use : saved.uses()) {
      const std::optional<TileData> data = set == nullptr ? TileData() : set->find(use.tile);
      if (data ? !data->scene.empty() : options_.bare) continue;
      looks[use.tile] = &add_look(layer, data.value_or(TileData()), grid.outline(),
                                  data ? flat_color(use.tile) : canvas::rgb(0xff00ff));
    }
    std::vector<Cell> cells(saved.begin(), saved.end());
    sort_for_drawing(cells, grid, layer.order);
    for (const Cell& cell : cells) {
      if (const auto look = looks.find(cell.tile); look != looks.end())
        tiles_.push_back({look->second, grid.center(cell.at)});
    }
  }

  const Level& level_;
  const LevelPictureOptions& options_;
  Files& files_;
  Diagnostics& diagnostics_;
  std::vector<PictureLayer> loose_;
  /// Decoded pictures, by path and the colour that stands for transparent.
  std::map<std::pair<std::string, std::uint32_t>, std::optional<Image>> images_;
  std::deque<TileLook> looks_;
  std::vector<PlacedTile> tiles_;
  const Layer* widest_ = nullptr;
};

}  // namespace

Image level_picture(const Level& level, const LevelPictureOptions& options, Files& files,
                    Diagnostics& diagnostics) {
  return LevelPainter(level, options, files, diagnostics).paint();
}

std::optional<Box2d> picture_frame(const Level& level, Files& files) {
  Diagnostics unused;
  return LevelPainter(level, {.bare = true}, files, unused).find_frame();
}

}  // namespace sortie::level
