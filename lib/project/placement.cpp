#include "project/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

constexpr std::int64_t kMaxPlacedNodes = 250'000;

bool starts_a_canvas(std::string_view type) {
  constexpr std::array<std::string_view, 10> kTypes{
      "CanvasLayer", "ParallaxBackground", "SubViewport",  "Viewport",           "Window",
      "PopupMenu",   "PopupPanel",         "AcceptDialog", "ConfirmationDialog", "FileDialog"};
  return std::ranges::count(kTypes, type) > 0;
}

/// A type that is not known, as of an unread scene's root, is taken to be a CanvasItem.
bool is_canvas_item(std::string_view type) {
  constexpr std::array<std::string_view, 11> kOthers{"Node",
                                                     "Timer",
                                                     "AnimationPlayer",
                                                     "AudioStreamPlayer",
                                                     "HTTPRequest",
                                                     "AnimationTree",
                                                     "WorldEnvironment",
                                                     "MultiplayerSynchronizer",
                                                     "Spatial",
                                                     "NavigationAgent2D",
                                                     "MultiplayerSpawner"};
  return std::ranges::count(kOthers, type) == 0 && !type.ends_with("3D") && !starts_a_canvas(type);
}

class NodePlacer {
 public:
  NodePlacer(Files& files, const GodotScene& scene,
             const std::function<bool(const SceneNode&)>& wanted, const AddedScenes& added)
      : files_(files), scene_(scene), wanted_(wanted), added_(added) {}

  std::deque<PlacedNode> run() && {
    place_scene({&scene_, "."}, nullptr, 0);
    return std::move(placed_);
  }

 private:
  void place_scene(const AddedScene& added, const PlacedNode* parent, int depth) {
    if (checked_.insert(added.scene).second) {
      for (const GodotScene* each : added.scene->with_dependencies()) {
        require_utf8(*each->source);
        for (const SceneInstance& instance : each->instances) {
          if (instance.error) throw Error(*instance.error);
        }
      }
    }
    if (std::ssize(placed_) + count(*added.scene->root, depth) > kMaxPlacedNodes) {
      fail_file(code::kLimit, scene_.source->name(),
                fmt::format("with its instances, the scene is past the limit of {} nodes",
                            with_commas(kMaxPlacedNodes)));
    }
    place(*added.scene->root, parent, depth, &added);
  }

  [[nodiscard]] Node value(const PlacedNode& placed, std::string_view key) const {
    return godot_value(files_, placed.node->property(key));
  }

  /// How many nodes this one comes to, up to just past the limit.
  std::int64_t count(const SceneNode& node, int depth) {
    if (depth > limits::kNesting) {
      fail_file(code::kLimit, scene_.source->name(),
                fmt::format("a node lies deeper than the limit of {} nodes", limits::kNesting));
    }
    const auto [below, is_new] = counts_.try_emplace(node.children, 0);
    if (is_new && node.children != nullptr) {
      for (const SceneNode* child : node.children->nodes)
        below->second = std::min(below->second + count(*child, depth + 1), kMaxPlacedNodes);
    }
    return below->second + (below->second > 0 || wanted_(node) ? 1 : 0);
  }

  Vec2d window_size() {
    if (!window_size_) {
      Project project(files_, scene_.source->name());
      window_size_ = {project.setting("display", "window/size/viewport_width").number(1152),
                      project.setting("display", "window/size/viewport_height").number(648)};
    }
    return *window_size_;
  }

  /// Sets a Control's size, and returns its top left corner. `above` is as for `set_order`.
  Vec2d lay_out(PlacedNode& own, const PlacedNode* above) {
    const auto corner = [&](std::string_view anchor_x, std::string_view anchor_y,
                            std::string_view offset_x, std::string_view offset_y) {
      const Vec2d anchor{value(own, anchor_x).number(), value(own, anchor_y).number()};
      const Vec2d room = anchor == Vec2d()  ? Vec2d()
                         : above != nullptr ? above->size
                                            : window_size();
      return Affine::scale(room)(anchor) +
             Vec2d{value(own, offset_x).number(), value(own, offset_y).number()};
    };
    const Vec2d first = corner("anchor_left", "anchor_top", "offset_left", "offset_top");
    const Vec2d spanned =
        corner("anchor_right", "anchor_bottom", "offset_right", "offset_bottom") - first;
    const Vec2d min = value(own, "custom_minimum_size").point();
    own.size = {std::max(spanned.x, min.x), std::max(spanned.y, min.y)};
    return first + control_growth(files_, *own.node, own.size - spanned);
  }

  Affine own_transform(PlacedNode& own, const PlacedNode* above) {
    const Vec2d corner = value(own, own.type == "Parallax2D" ? "scroll_offset" : "position")
                             .point(lay_out(own, above));
    const Vec2d pivot = value(own, "pivot_offset").point();
    const double rotation = value(own, "rotation").number();
    const Vec2d scale = value(own, "scale").point({1, 1});
    const Vec2d down = unit_at_radians(rotation + value(own, "skew").number());
    return Affine{unit_at_radians(rotation) * scale.x, Vec2d{-down.y, down.x} * scale.y,
                  corner + pivot} *
           Affine::shift(pivot * -1.0);
  }

  /// `above` is the CanvasItem that the node is drawn as a part of, or null.
  void set_order(PlacedNode& own, const PlacedNode* above) const {
    const auto rank = static_cast<double>(placed_.size());
    std::vector<double>& steps = own.order.steps;
    const auto z_index = std::clamp<std::int64_t>(value(own, "z_index").integer(), -4096, 4096);
    own.order.z_index = static_cast<int>(z_index);
    if (above != nullptr && value(own, "z_as_relative").boolean(true))
      own.order.z_index += above->order.z_index;
    own.sorts_by_y = value(own, "y_sort_enabled").boolean();
    if (above != nullptr && above->sorts_by_y) {
      own.sorter = above->sorter;
      const Affine& space = own.sorter->transform;
      steps.assign(above->order.steps.begin(), above->order.steps.end() - 3);
      steps.push_back(space.determinant() == 0 ? 0 : space.inverse()(own.transform.origin).y);
      steps.push_back(rank);
    } else {
      if (above != nullptr) steps.assign(above->order.steps.begin(), above->order.steps.end() - 1);
      const bool is_behind = above != nullptr && value(own, "show_behind_parent").boolean();
      steps.push_back(is_behind ? rank - 2 * kMaxPlacedNodes : rank);
      if (own.sorts_by_y) {
        own.sorter = &own;
        steps.insert(steps.end(), {0, rank});
      }
    }
    steps.push_back(0);
  }

  void place_canvas_item(PlacedNode& own, const Affine& moved) {
    const bool is_attached =
        own.parent != nullptr && own.parent->is_drawn && !value(own, "top_level").boolean();
    const PlacedNode* above = is_attached ? own.parent : nullptr;
    own.transform =
        (is_attached ? above->transform : Affine()) * (moved * own_transform(own, above));
    own.visible =
        (own.parent == nullptr || own.parent->visible) && value(own, "visible").boolean(true);
    const Node modulate = value(own, "modulate");
    for (std::size_t i = 0; i < 4; ++i)
      own.modulate[i] = (is_attached ? above->modulate[i] : 1) * modulate.at(i).number(1);
    set_order(own, above);
  }

  void place(const SceneNode& node, const PlacedNode* parent, int depth,
             const AddedScene* root_of = nullptr) {
    if (count(node, depth) == 0) return;
    const std::string_view name = root_of == nullptr ? node.name : root_of->name;
    PlacedNode& own = placed_.emplace_back(
        PlacedNode{.node = &node,
                   .path = parent == nullptr ? "." : node_path_below(parent->path, name),
                   .type = godot_value(files_, node.type()).text(),
                   .parent = parent,
                   .is_wanted = wanted_(node)});
    if (parent != nullptr) {
      own.canvas = starts_a_canvas(parent->type) ? parent : parent->canvas;
      own.order = {parent->order.canvas_layer, parent->order.canvas};
    }
    own.is_drawn = is_canvas_item(own.type);
    if (own.is_drawn) place_canvas_item(own, root_of == nullptr ? Affine() : root_of->transform);
    if (starts_a_canvas(own.type)) {
      own.visible = value(own, "visible").boolean(true);
      own.order = {value(own, "layer").integer(own.type == "ParallaxBackground" ? -100 : 1),
                   static_cast<int>(placed_.size())};
    }
    const auto scenes = added_ && own.is_wanted ? added_(own) : std::vector<AddedScene>();
    if (node.children != nullptr) {
      for (const std::uint32_t slot : node.children->order)
        place(*node.children->nodes[slot], &own, depth + 1);
    }
    for (const AddedScene& added : scenes) place_scene(added, &own, depth + 1);
  }

  Files& files_;
  const GodotScene& scene_;
  const std::function<bool(const SceneNode&)>& wanted_;
  const AddedScenes& added_;
  std::optional<Vec2d> window_size_;
  std::set<const GodotScene*> checked_;
  std::map<const SceneChildren*, std::int64_t> counts_;
  std::deque<PlacedNode> placed_;
};

}  // namespace

Vec2d control_growth(Files& files, const GodotNode& control, Vec2d gain) {
  const auto share = [&](std::string_view key) {
    const std::int64_t direction = godot_value(files, control.property(key)).integer(1);
    return direction == 0 ? -1 : direction == 2 ? -0.5 : 0;
  };
  return {gain.x * share("grow_horizontal"), gain.y * share("grow_vertical")};
}

std::deque<PlacedNode> place_nodes(Files& files, const GodotScene& scene,
                                   const std::function<bool(const SceneNode&)>& wanted,
                                   const AddedScenes& added) {
  return NodePlacer(files, scene, wanted, added).run();
}

}  // namespace sortie
