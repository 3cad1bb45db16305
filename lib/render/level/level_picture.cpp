#include "render/level/level_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <map>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "render/canvas/canvas.hpp"
#include "render/level/decode.hpp"
#include "render/level/stamp.hpp"
#include "runtime/support/limits.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::level {
namespace {

/// How one tile of one layer is drawn.
struct TileLook {
  TileData data;
  const Image* texture = nullptr;
  Polygon flat;  ///< Without a texture, this is filled with `color`.
  canvas::Color color;
};

/// The cells of a layer that hold one tile, or all of a layer of pictures.
struct Drawable {
  const Layer* layer = nullptr;
  TileLook tile;
  std::span<const Picture> pictures;
  bool follows_camera = false;
};

struct PlacedDrawable {
  const Drawable* what = nullptr;
  Vec2d center;  ///< A cell's centre, in its layer's pixels.

  [[nodiscard]] Affine to_world() const { return what->layer->transform * Affine::shift(center); }
  [[nodiscard]] double step(std::size_t index) const {
    const DrawOrder& order = what->layer->order;
    return index == order.sort_step
               ? order.to_sorter(center + Vec2d{0, what->tile.data.sort_offset}).y
               : order.steps[index];
  }
};

bool is_drawn_before(const PlacedDrawable& a, const PlacedDrawable& b) {
  const DrawOrder& first = a.what->layer->order;
  const DrawOrder& second = b.what->layer->order;
  if (first.canvas != second.canvas) return first.canvas < second.canvas;
  const int rise =
      second.z_index + b.what->tile.data.z_index - first.z_index - a.what->tile.data.z_index;
  if (rise != 0) return rise > 0;
  if (&first == &second)
    return first.sort_step && a.step(*first.sort_step) < b.step(*first.sort_step);
  for (std::size_t i = 0; i < std::min(first.steps.size(), second.steps.size()); ++i) {
    if (a.step(i) != b.step(i)) return a.step(i) < b.step(i);
  }
  return first.steps.size() < second.steps.size();
}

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
        order.sort_step ? Vec2d() : grid.center({coarse(cell.at.x), coarse(cell.at.y)});
    return std::tuple(quadrant.y, -quadrant.x, cell.at.x * order.direction.x, cell.at.y);
  };
  if (!std::ranges::is_sorted(cells, {}, rank)) std::ranges::stable_sort(cells, {}, rank);
}

/// The scale at which a frame of this size fits in one picture, and in the memory of a usual
/// machine.
double fitted_scale(Vec2d size) {
  constexpr double kSide = limits::kImageSide;
  if (!(std::max(size.x, size.y) > kSide)) return 1;
  const double scale =
      std::min(kSide / std::max(size.x, size.y), std::sqrt(kSide * kSide / 8 / (size.x * size.y)));
  // A power of two keeps the tiles even.
  return std::ldexp(1.0, std::ilogb(scale));
}

class LevelPainter {
 public:
  LevelPainter(const Level& level, const LevelPictureOptions& options, Files& files,
               Diagnostics& diagnostics)
      : level_(level),
        options_(options),
        files_(files),
        diagnostics_(diagnostics),
        scenery_(level.scenery.decode ? level.scenery() : Scenery{level.layers}) {
    if (!options.layers.empty()) {
      add_named_layers();
      return;
    }
    for (const PictureLayer& layer : scenery_.pictures) {
      if (layer.visible) add_pictures(layer);
    }
    for (const TileLayer& layer : scenery_.tiles) {
      if (layer.visible) add_tiles(layer);
    }
  }

  Image paint() {
    const std::optional<Box2d> frame = options_.frame ? options_.frame : find_frame();
    if (!frame)
      level_.fail_at(code::kLayerData, {}, "has no visible tile to draw",
                     "--layer draws a hidden layer too");
    const double scale = options_.scale.value_or(fitted_scale(frame->max - frame->min));
    const Vec2d size = (frame->max - frame->min) * scale;
    canvas::check_image_size(
        std::ceil(size.x), std::ceil(size.y), level_.source->name(),
        fmt::format("{}try a smaller --scale, or one --layer",
                    furthest_ == nullptr ? "" : furthest_name() + " reaches furthest; "));
    Image picture(std::lround(std::ceil(size.x)), std::lround(std::ceil(size.y)));
    const Affine view = Affine::scale({scale, scale}) * Affine::shift(frame->min * -1.0);
    canvas::Canvas canvas(picture);
    if (!std::ranges::is_sorted(placed_, is_drawn_before))
      std::ranges::stable_sort(placed_, is_drawn_before);
    // An enlarged picture shows its pixels as squares, as its tiles do.
    for (const PlacedDrawable& placed : placed_)
      draw(canvas, *placed.what, view * placed.to_world(), scale <= 1);
    if (options_.dimmed) {
      for (canvas::Color& pixel : picture.pixels())
        pixel = over(faded(pixel, 0.6), canvas::rgb(0x10131f));
    }
    for (const Overlay& overlay : options_.overlays) {
      for (const Polygon& shape : overlay.shapes) {
        Polygon corners = transformed(shape, view);
        if (overlay.fill > 0) canvas.polygon(corners, faded(overlay.color, overlay.fill));
        if (!overlay.is_open) corners.push_back(corners.front());
        canvas.polyline(corners, 2, overlay.color);
      }
    }
    if (options_.notes != nullptr) write_notes(*frame, scale);
    return picture;
  }

  std::optional<Box2d> find_frame() {
    if (const std::optional<Box2d> frame = level_.frame()) return frame;
    std::optional<Box2d> box;
    double furthest = 0;
    // A backdrop may be far wider than the level, and counts only where it is all there is.
    const bool has_fixed = !std::ranges::all_of(drawables_, &Drawable::follows_camera);
    for (const PlacedDrawable& placed : placed_) {
      if (has_fixed && placed.what->follows_camera) continue;
      const auto include = [&](std::span<const Vec2d> corners, const Affine& to_world) {
        for (const Vec2d corner : corners) {
          const Vec2d point = to_world(corner);
          box = box.value_or(Box2d{point, point}).with(point);
          if (dot(point, point) >= furthest)
            std::tie(furthest, furthest_) = std::pair(dot(point, point), placed.what->layer);
        }
      };
      const TileLook& look = placed.what->tile;
      const Vec2d size = to_vector(look.data.size);
      if (look.texture == nullptr) {
        include(look.flat, placed.to_world());
      } else {
        include(std::array<Vec2d, 4>{{{}, {size.x, 0}, size, {0, size.y}}},
                placed.to_world() * look.data.placement);
      }
      for (const Picture& picture : placed.what->pictures)
        include(picture.outline, placed.to_world() * picture.placement);
    }
    for (const Overlay& overlay : options_.overlays) {
      for (const Polygon& shape : overlay.shapes) {
        for (const Vec2d corner : shape) {
          const Vec2d point = overlay.focus ? overlay.focus->grown(8).clamp(corner) : corner;
          box = box.value_or(Box2d{point, point}).with(point);
        }
      }
    }
    if (!box) return {};
    constexpr double kRounding = 1e-3;
    return Box2d{{std::floor(box->min.x + kRounding), std::floor(box->min.y + kRounding)},
                 {std::ceil(box->max.x - kRounding), std::ceil(box->max.y - kRounding)}};
  }

 private:
  [[nodiscard]] std::string furthest_name() const {
    return furthest_->path.empty() ? "node " + in_quotes(furthest_->node)
                                   : "layer " + in_quotes(furthest_->path);
  }

  void write_notes(Box2d frame, double scale) const {
    const std::string& file = level_.source->name();
    if (!options_.scale && scale != 1) {
      options_.notes->write(
          fmt::format("{}: drawn at scale {} to fit its {:.0f} x {:.0f} px{}\n", file, scale,
                      frame.max.x - frame.min.x, frame.max.y - frame.min.y,
                      furthest_ == nullptr ? "" : "; " + furthest_name() + " reaches furthest"));
    }
    std::vector<std::string> things;
    things.reserve(scenery_.left_out.size());
    for (const auto& [noun, count] : scenery_.left_out) things.push_back(counted(count, noun));
    if (!things.empty())
      options_.notes->write(fmt::format("{}: left out {}\n", file, listed(things)));
  }

  void draw(canvas::Canvas& canvas, const Drawable& what, const Affine& to_image, bool may_smooth) {
    const TileLook& look = what.tile;
    if (look.texture != nullptr) {
      stamp(canvas.image(), *look.texture, look.data, to_image * look.data.placement,
            what.layer->tint * look.data.tint);
    } else if (!look.flat.empty()) {
      canvas.polygon(transformed(look.flat, to_image), look.color);
    }
    for (const Picture& picture : what.pictures) {
      const Image* texture = image_of(picture.texture);
      Tint tint = what.layer->tint * picture.tint;
      if (texture == nullptr && picture.texture != nullptr) {
        const Vec2d corner =
            Box2d()
                .grown(kMaxCoordinate)
                .clamp(picture.outline.empty() ? Vec2d() : picture.outline.front());
        const canvas::Color box = flat_color(
            {0, {static_cast<std::int32_t>(corner.x), static_cast<std::int32_t>(corner.y)}});
        tint = tint * Tint{{box.r / 255.0, box.g / 255.0, box.b / 255.0, picture.box_opacity}};
      }
      stamp(canvas.image(), texture, picture, to_image * picture.placement, tint,
            may_smooth && picture.is_smooth);
    }
  }

  /// Null, with one warning or note, for a picture that cannot be read.
  const Image* image_of(const Texture* texture) {
    if (texture == nullptr || texture->pixels != nullptr)
      return texture == nullptr ? nullptr : texture->pixels;
    const auto [known, is_new] = images_.try_emplace(
        {texture->path, texture->clear ? std::bit_cast<std::uint32_t>(*texture->clear) : 0});
    if (is_new) known->second = read_image(*texture);
    return known->second ? &*known->second : nullptr;
  }

  std::optional<Image> read_image(const Texture& texture) {
    if (texture.is_generated) {
      ++scenery_.left_out["generated texture"];
      return {};
    }
    const std::string_view bytes =
        texture.exists ? files_.read_bytes(texture.path, texture.named_at).bytes() : "";
    const canvas::PictureFormat format = canvas::picture_header(bytes).format;
    std::string fault = texture.exists ? "is not a PNG, JPEG or WebP" : "is not there";
    try {
      if (format != canvas::PictureFormat::other && format != canvas::PictureFormat::svg) {
        Image image = decode_picture(bytes, texture.path);
        if (texture.clear) std::ranges::replace(image.pixels(), *texture.clear, canvas::Color());
        return image;
      }
    } catch (const Error& error) {
      if (error.diagnostic().code == &code::kLimit) throw;
      fault = "is damaged";
    }
    diagnostics_.report(code::kMissingResource, texture.named_at,
                        fmt::format("the picture {} {}, so it is drawn in flat colour",
                                    in_quotes(texture.path), fault));
    return {};
  }

  void add_named_layers() {
    scenery_.left_out.clear();
    std::vector<std::string> names = options_.layers;
    for (const PictureLayer& layer : scenery_.pictures) {
      // An LDtk IntGrid shows its tiles in place of its values.
      const auto is_meant = [&](const std::string& name) {
        const std::optional<std::size_t> grid =
            layer.path.empty() ? std::nullopt : find_layer(level_, {name});
        return !layer.path.empty() && answers_to(layer, name) &&
               (!grid || level_.layers[*grid].where.begin == layer.where.begin);
      };
      if (std::erase_if(names, is_meant) > 0) add_pictures(layer);
    }
    if (names.empty()) return;
    for (const std::size_t index : chosen_layers(level_, names)) add_tiles(level_.layers[index]);
  }

  void add_pictures(const PictureLayer& layer) {
    if (layer.tint.channels[3] > 0)
      placed_.push_back(
          {&drawables_.emplace_back(Drawable{&layer, {}, layer.pictures, layer.follows_camera})});
  }

  void add_tiles(const TileLayer& layer) {
    const Grid grid = layer.grid();
    TileSet* const set = layer.tile_set();
    const Cells saved = layer.cells();
    std::map<Tile, const Drawable*> by_tile;
    for (const TileUse& use : saved.uses()) {
      const std::optional<TileData> data = set == nullptr ? TileData() : set->find(use.tile);
      if (data ? !data->scene.empty() : options_.bare) continue;
      const canvas::Color color = data ? flat_color(use.tile) : canvas::rgb(0xff00ff);
      by_tile[use.tile] = &drawables_.emplace_back(
          Drawable{&layer,
                   {data.value_or(TileData()), data ? image_of(data->texture) : nullptr,
                    grid.outline(), faded(color, std::clamp(layer.tint.channels[3], 0.0, 1.0))}});
    }
    std::vector<Cell> cells(saved.begin(), saved.end());
    sort_for_drawing(cells, grid, layer.order);
    for (const Cell& cell : cells) {
      if (const auto found = by_tile.find(cell.tile); found != by_tile.end())
        placed_.push_back({found->second, grid.center(cell.at)});
    }
  }

  const Level& level_;
  const LevelPictureOptions& options_;
  Files& files_;
  Diagnostics& diagnostics_;
  Scenery scenery_;
  /// Decoded pictures, by path and the colour that stands for transparent.
  std::map<std::pair<std::string, std::uint32_t>, std::optional<Image>> images_;
  std::deque<Drawable> drawables_;
  std::vector<PlacedDrawable> placed_;
  const Layer* furthest_ = nullptr;  ///< The layer that reaches furthest from the origin.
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
