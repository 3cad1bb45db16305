// What the editor shows of a scene, besides the cells of its tile layers.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "load/level/godot/reader.hpp"
#include "runtime/math/trig.hpp"

namespace sortie::level {
namespace {

/// The size of the box for a picture whose file does not give one, in pixels.
constexpr Vec2d kUnknownPictureSize{32, 32};
/// A box must not hide the level, since the picture that it stands for may be mostly clear.
constexpr double kBoxOpacity = 0.4;

/// What a node takes from its parents, beyond what `PlacedNode` has.
struct Surroundings {
  Affine canvas;            ///< The transform of the CanvasLayer that the node is in.
  bool is_shown = true;     ///< False in a window, or in a viewport that no container shows.
  bool is_laid_out = true;  ///< False in a container, which places its children as the game runs.
  bool is_smooth = true;
  Picture::Beyond beyond = Picture::Beyond::edge;
  /// The shifts at which a parallax layer repeats, in world pixels.
  std::vector<Vec2d> copies{{}};
  const GodotEntry* material = nullptr;
  bool is_parallax = false;
};

/// The word for a type of node that the editor shows and sortie does not draw. Empty for any other.
std::string_view undrawn_noun(std::string_view type) {
  const auto has = [type](std::string_view part) {
    return type.find(part) != std::string_view::npos;
  };
  if (type.ends_with("Light2D")) return "light";
  if (has("Label")) return "text label";
  if (has("Particles2D")) return "particle system";
  if (type == "Line2D") return "line";
  if (has("MeshInstance2D")) return "mesh node";
  const bool is_control = has("Button") || has("Panel") || has("Progress") || has("Slider") ||
                          has("Edit") || type == "NinePatchRect";
  return is_control ? "control" : "";
}

/// The affine map that takes three points to three others. The first three must make a triangle.
Affine map_between(std::array<Vec2d, 3> from, std::array<Vec2d, 3> to) {
  return Affine{to[1] - to[0], to[2] - to[0], to[0]} *
         Affine{from[1] - from[0], from[2] - from[0], from[0]}.inverse();
}

class SceneryReader {
 public:
  explicit SceneryReader(GodotReader& reader) : reader_(reader), files_(reader.file.files) {
    Project project(files_, reader.file.source.name());
    is_godot3_ = scene_format(files_, reader.file.source) < 3;
    const auto setting = [&](std::string_view key) { return project.setting("rendering", key); };
    Surroundings& top = surroundings_[nullptr];
    top.is_smooth = !is_godot3_ &&
                    setting("textures/canvas_textures/default_texture_filter").integer(1) % 3 != 0;
    top.beyond =
        beyond_numbered(setting("textures/canvas_textures/default_texture_repeat").integer());
    snaps_ = setting("2d/snap/snap_2d_transforms_to_pixel").boolean();
  }

  Scenery read() && {
    GodotReader::Placed all = reader_.place([](const SceneNode&) { return true; }, true);
    for (const PlacedNode& placed : all.nodes) {
      const Surroundings& own = surroundings_[&placed] = surroundings_of(placed);
      if (placed.is_drawn && placed.visible && own.is_shown) add_node(placed, own);
    }
    for (auto& [node, layer] : all.tiles) {
      const Surroundings& own = surroundings_[node];
      if (layer.visible && own.is_shown) add_copies(layer, own, scenery_.tiles);
    }
    // A CanvasModulate makes it dark for lights to shine in, and no light is drawn.
    if (scenery_.left_out.contains("light")) canvas_tints_.clear();
    const auto tint = [&](Layer& layer) {
      layer.tint = layer.tint * canvas_tints_[layer.order.canvas.second];
    };
    std::ranges::for_each(scenery_.tiles, tint);
    std::ranges::for_each(scenery_.pictures, tint);
    return std::move(scenery_);
  }

 private:
  static Picture::Beyond beyond_numbered(std::int64_t repeat) {
    return repeat == 1   ? Picture::Beyond::repeat
           : repeat == 2 ? Picture::Beyond::mirror
                         : Picture::Beyond::edge;
  }

  [[nodiscard]] Node value(const PlacedNode& placed, std::string_view key) const {
    return reader_.value(placed, key);
  }

  Surroundings surroundings_of(const PlacedNode& placed) {
    Surroundings own = surroundings_[placed.parent];
    const std::string_view above = placed.parent == nullptr ? "" : placed.parent->type;
    if (!placed.is_drawn)
      own = {own.canvas, own.is_shown, true, surroundings_[nullptr].is_smooth,
             surroundings_[nullptr].beyond};
    if (placed.type == "CanvasLayer" || placed.type == "ParallaxBackground") {
      const Vec2d right = unit_at_radians(value(placed, "rotation").number());
      const Polygon saved = godot_points(value(placed, "transform"));
      own.canvas = saved.size() == 3
                       ? Affine{saved[0], saved[1], saved[2]}
                       : Affine{right, {-right.y, right.x}, value(placed, "offset").point()} *
                             Affine::scale(value(placed, "scale").point({1, 1}));
    } else if (placed.canvas == placed.parent && !above.empty() && above != "CanvasLayer" &&
               above != "ParallaxBackground") {
      own.is_shown &= placed.parent->parent != nullptr &&
                      placed.parent->parent->type.ends_with("ViewportContainer");
    }
    // A container places only Controls, whose types do not end in "2D".
    if (placed.is_drawn && above.ends_with("Container") && !placed.type.ends_with("2D"))
      own.is_laid_out = false;
    if (const std::int64_t filter = value(placed, "texture_filter").integer(); filter != 0)
      own.is_smooth = filter % 2 == 0;
    if (const std::int64_t repeat = value(placed, "texture_repeat").integer(); repeat != 0)
      own.beyond = beyond_numbered(repeat - 1);
    if (!value(placed, "use_parent_material").boolean())
      own.material = placed.node->property("material");
    if (placed.type == "Parallax2D" || placed.type == "ParallaxLayer") {
      own.copies = parallax_copies(placed);
      own.is_parallax = true;
    }
    return own;
  }

  [[nodiscard]] std::vector<Vec2d> parallax_copies(const PlacedNode& placed) const {
    constexpr std::int64_t kMaxRepeats = 16;
    const Vec2d step =
        value(placed, placed.type == "Parallax2D" ? "repeat_size" : "motion_mirroring").point();
    const auto times = static_cast<int>(
        std::clamp<std::int64_t>(value(placed, "repeat_times").integer(1), 1, kMaxRepeats));
    const int first = -(times / 2);
    std::vector<Vec2d> copies;
    for (int y = 0; y <= (step.y == 0 ? 0 : times); ++y) {
      for (int x = 0; x <= (step.x == 0 ? 0 : times); ++x)
        copies.push_back(placed.transform({step.x * (first + x), step.y * (first + y)}) -
                         placed.transform.origin);
    }
    return copies;
  }

  template <class AnyLayer>
  static void add_copies(const AnyLayer& layer, const Surroundings& own,
                         std::vector<AnyLayer>& all) {
    for (const Vec2d shift : own.copies)
      all.emplace_back(layer).transform = own.canvas * Affine::shift(shift) * layer.transform;
  }

  void add_node(const PlacedNode& placed, const Surroundings& own) {
    const std::string_view type = placed.type;
    if (type == "CanvasModulate")
      canvas_tints_[placed.order.canvas] = godot_tint(value(placed, "color"));
    if (const std::string_view noun = undrawn_noun(type); !noun.empty()) {
      ++scenery_.left_out[std::string(noun)];
      return;
    }
    const bool is_control = type == "ColorRect" || type == "TextureRect";
    PictureLayer layer{{.node = placed.path,
                        .transform = placed.transform,
                        .tint = Tint{placed.modulate} * godot_tint(value(placed, "self_modulate")),
                        .order = draw_order_of(placed)}};
    pictures_.clear();
    if (type == "Sprite2D" || type == "Sprite")
      add_sprite(placed, reader_.textures.find(placed.node->property("texture")), own);
    if (type == "AnimatedSprite2D" || type == "AnimatedSprite")
      add_sprite(placed, frame_of(placed), own);
    if (type == "Polygon2D") add_polygon(placed, own);
    if (type == "ColorRect")
      pictures_.push_back(
          {.outline = box_outline({{}, placed.size}), .tint = godot_tint(value(placed, "color"))});
    if (type == "TextureRect") add_texture_rect(placed, own);
    if (pictures_.empty() && !speaks_of_tiles(*placed.node)) return;
    if (!own.is_laid_out || (is_control && is_godot3_)) {
      ++scenery_.left_out["control"];
      return;
    }
    if (!is_plain_enough(own.material) || pictures_.empty()) return;
    layer.pictures = std::move(pictures_);
    layer.follows_camera = own.is_parallax || placed.order.canvas_layer != 0;
    add_copies(layer, own, scenery_.pictures);
  }

  /// Counts a material that is left out. Returns whether `pictures_` are worth drawing without it:
  /// a glow, or a plain rectangle for a shader to paint, would only hide the level.
  bool is_plain_enough(const GodotEntry* reference) {
    const GodotSection* material =
        reader_.resource(reference, "the node is drawn with no material");
    if (material == nullptr) return true;
    if (const GodotEntry* shader = material->property("shader")) {
      if (shaders_.insert(godot_referred_section(files_, shader)).second)
        ++scenery_.left_out["shader"];
      return !pictures_.empty() && pictures_.front().texture != nullptr &&
             !pictures_.front().texture->is_generated;
    }
    const bool is_blended = godot_value(files_, material->property("blend_mode")).integer() != 0;
    if (is_blended) ++scenery_.left_out["blended picture"];
    return !is_blended;
  }

  /// Adds the part `from` of a texture, stretched over `to` and flipped as the node says.
  void add_region(const PlacedNode& placed, const GodotTexture& texture, Box2d from, Box2d to,
                  const Surroundings& own) {
    const Vec2d source = from.max - from.min;
    const Vec2d target = to.max - to.min;
    if (texture.texture == nullptr || source.x == 0 || source.y == 0) return;
    const Vec2d scale{target.x / source.x * (value(placed, "flip_h").boolean() ? -1 : 1),
                      target.y / source.y * (value(placed, "flip_v").boolean() ? -1 : 1)};
    Box2d part{from.min + texture.shift, from.max + texture.shift};
    const Affine placement = Affine::shift((to.min + to.max) / 2.0) * Affine::scale(scale) *
                             Affine::shift((part.min + part.max) / -2.0);
    if (texture.region) part = {texture.region->clamp(part.min), texture.region->clamp(part.max)};
    pictures_.push_back({texture.texture,
                         box_outline(part),
                         placement,
                         {},
                         own.beyond,
                         own.is_smooth,
                         kBoxOpacity});
  }

  void add_sprite(const PlacedNode& placed, const GodotTexture& texture, const Surroundings& own) {
    const auto count = [&](std::string_view key) {
      return std::max<std::int64_t>(value(placed, key).integer(1), 1);
    };
    const Vec2d frames{static_cast<double>(count("hframes")),
                       static_cast<double>(count("vframes"))};
    Polygon region{{}, texture.size.value_or(Affine::scale(frames)(kUnknownPictureSize))};
    if (value(placed, "region_enabled").boolean())
      region = godot_points(value(placed, "region_rect"));
    region.resize(2);
    const Vec2d size{region[1].x / frames.x, region[1].y / frames.y};
    const std::int64_t frame =
        placed.type.starts_with("Sprite") ? value(placed, "frame").integer() : 0;
    const std::int64_t row = frame / count("hframes");
    const Vec2d from =
        region[0] + Affine::scale(size)(
                        {static_cast<double>(frame % count("hframes")), static_cast<double>(row)});
    Vec2d to = value(placed, "offset").point() -
               (value(placed, "centered").boolean(true) ? size / 2.0 : Vec2d());
    if (snaps_) to = {std::floor(to.x + 0.5), std::floor(to.y + 0.5)};
    add_region(placed, texture, {from, from + size}, {to, to + size}, own);
  }

  /// The frame that an AnimatedSprite2D is saved at, which is usually its first.
  const GodotTexture& frame_of(const PlacedNode& placed) {
    const GodotEntry* reference =
        placed.node->property(placed.type.ends_with("2D") ? "sprite_frames" : "frames");
    const GodotSection* frames = reader_.resource(reference, "the sprite is not drawn");
    const auto [found, is_new] = animations_.try_emplace(frames);
    if (is_new && frames != nullptr)
      found->second = godot_value(files_, frames->property("animations"));
    const std::string_view name = value(placed, "animation").text("default");
    const std::span<const Node> all = found->second.children();
    const auto named =
        std::ranges::find_if(all, [&](const Node& each) { return each["name"].text() == name; });
    const Node& list = (named == all.end() ? found->second.at(0) : *named)["frames"];
    const Node& saved = list.at(value(placed, "frame").integer());
    const Node& frame = saved ? saved : list.at(0);
    return reader_.textures.find((frame.is_object() ? frame["texture"] : frame).span());
  }

  void add_texture_rect(const PlacedNode& placed, Surroundings own) {
    enum Stretch : std::uint8_t { scale, tile, keep, keep_centered, fit, fit_centered, cover };
    const GodotTexture& texture = reader_.textures.find(placed.node->property("texture"));
    const Vec2d whole = texture.size.value_or(kUnknownPictureSize);
    if (whole.x <= 0 || whole.y <= 0) return;
    const Vec2d given = placed.size;
    // The minimum size of each `expand_mode`.
    const std::array<Vec2d, 6> minimums{{whole,
                                         {},
                                         {given.y, 0},
                                         {given.y * whole.x / whole.y, 0},
                                         {0, given.x},
                                         {0, given.x * whole.y / whole.x}}};
    const Vec2d room =
        Box2d{{}, given}
            .with(minimums[std::clamp<std::int64_t>(value(placed, "expand_mode").integer(), 0, 5)])
            .max;
    const std::int64_t mode = value(placed, "stretch_mode").integer();
    Box2d from{{}, whole};
    Vec2d size = mode == keep || mode == keep_centered ? whole : room;
    if (mode == tile) {
      from.max = room;
      own.beyond = Picture::Beyond::repeat;
    } else if (mode == fit || mode == fit_centered) {
      size = {std::trunc(whole.x * room.y / whole.y), std::trunc(room.y)};
      if (size.x > room.x)
        size = {std::trunc(room.x), std::trunc(whole.y * std::trunc(room.x) / whole.x)};
    } else if (mode == cover && room.x > 0 && room.y > 0) {
      const Vec2d shown = room / std::max(room.x / whole.x, room.y / whole.y);
      from = {(whole - shown) / 2.0, (whole + shown) / 2.0};
    }
    const Vec2d corner =
        control_growth(files_, *placed.node, room - given) +
        (mode == keep_centered || mode == fit_centered ? (room - size) / 2.0 : Vec2d());
    add_region(placed, texture, from, {corner, corner + size}, own);
  }

  void add_polygon(const PlacedNode& placed, const Surroundings& own) {
    const Polygon points = transformed(godot_points(value(placed, "polygon")),
                                       Affine::shift(value(placed, "offset").point()));
    if (points.size() < 3) return;
    if (value(placed, "invert_enabled").boolean() || value(placed, "invert_enable").boolean()) {
      ++scenery_.left_out["inverted polygon"];
      return;
    }
    Picture look{.texture = reader_.textures.find(placed.node->property("texture")).texture,
                 .tint = godot_tint(value(placed, "color")),
                 .beyond = own.beyond,
                 .is_smooth = own.is_smooth,
                 .box_opacity = kBoxOpacity};
    if (const Node colors = value(placed, "vertex_colors");
        colors.children().size() == 4 * points.size()) {
      look.tint.channels = {};
      for (std::size_t i = 0; i < 4 * points.size(); ++i)
        look.tint.channels[i % 4] += colors.at(i).number() / static_cast<double>(points.size());
      ++scenery_.left_out["colour gradient"];
    }
    const Polygon saved_uv = godot_points(value(placed, "uv"));
    const Vec2d right = unit_at_radians(value(placed, "texture_rotation").number());
    const Affine to_texture =
        Affine::scale(value(placed, "texture_scale").point({1, 1})) *
        Affine{right, {-right.y, right.x}, value(placed, "texture_offset").point()};
    const Polygon uv =
        look.texture == nullptr
            ? points
            : transformed(saved_uv.size() == points.size() ? saved_uv : points, to_texture);
    const Node parts = value(placed, "polygons");
    std::vector<std::size_t> indices;
    for (const Node& part : parts.children()) {
      indices.clear();
      for (const Node& index : part.children())
        indices.push_back(std::min<std::size_t>(index.integer(), points.size() - 1));
      add_polygon_part(look, points, uv, indices);
    }
    if (!parts.children().empty()) return;
    indices.resize(
        points.size() -
        std::min<std::size_t>(value(placed, "internal_vertex_count").integer(), points.size()));
    std::iota(indices.begin(), indices.end(), 0);
    add_polygon_part(look, points, uv, indices);
  }

  /// The texture is laid on evenly, as it lies on the largest triangle of a fan.
  void add_polygon_part(Picture picture, const Polygon& points, const Polygon& uv,
                        std::span<const std::size_t> indices) {
    double largest = 1e-9;
    for (std::size_t i = 2; i < indices.size(); ++i) {
      const std::array from{uv[indices[0]], uv[indices[i - 1]], uv[indices[i]]};
      const double area = std::abs(cross(from[1] - from[0], from[2] - from[0]));
      if (area <= largest) continue;
      largest = area;
      picture.placement =
          map_between(from, {points[indices[0]], points[indices[i - 1]], points[indices[i]]});
    }
    if (picture.placement.determinant() == 0) return;
    const Affine back = picture.placement.inverse();
    for (const std::size_t index : indices) picture.outline.push_back(back(points[index]));
    pictures_.push_back(std::move(picture));
  }

  GodotReader& reader_;
  Files& files_;
  bool is_godot3_ = false;
  bool snaps_ = false;  ///< The project draws sprites at whole pixels.
  std::map<const PlacedNode*, Surroundings> surroundings_;
  std::map<const GodotSection*, Node> animations_;  ///< The list in each SpriteFrames.
  std::map<int, Tint> canvas_tints_;
  std::set<const GodotSection*> shaders_;
  std::vector<Picture> pictures_;  ///< The pictures of the node that is being read.
  Scenery scenery_;
};

}  // namespace

Scenery godot_scenery(GodotReader& reader) { return SceneryReader(reader).read(); }

}  // namespace sortie::level
