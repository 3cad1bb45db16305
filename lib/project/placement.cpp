#include "project/placement.hpp"

#include <fmt/core.h>

#include <algorithm>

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
             const std::function<bool(const SceneNode&)>& wanted)
      : files_(files), scene_(scene), wanted_(wanted) {}

  std::deque<PlacedNode> run() && {
    if (count(*scene_.root, 0) > kMaxPlacedNodes) {
      fail_file(code::kLimit, scene_.source->name(),
                fmt::format("with its instances, the scene is past the limit of {} nodes",
                            with_commas(kMaxPlacedNodes)));
    }
    place(*scene_.root, nullptr, 0);
    return std::move(placed_);
  }

 private:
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

  [[nodiscard]] Affine own_transform(const PlacedNode& own) const {
    // A Control keeps its place in its offsets.
    const Vec2d corner{value(own, "offset_left").number(), value(own, "offset_top").number()};
    const double rotation = value(own, "rotation").number();
    const Vec2d scale = value(own, "scale").point({1, 1});
    const Vec2d down = unit_at_radians(rotation + value(own, "skew").number());
    return {unit_at_radians(rotation) * scale.x, Vec2d{-down.y, down.x} * scale.y,
            value(own, "position").point(corner)};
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

  void place_canvas_item(PlacedNode& own) const {
    const bool is_attached =
        own.parent != nullptr && own.parent->is_drawn && !value(own, "top_level").boolean();
    const PlacedNode* above = is_attached ? own.parent : nullptr;
    own.transform = (is_attached ? above->transform : Affine()) * own_transform(own);
    own.visible =
        (own.parent == nullptr || own.parent->visible) && value(own, "visible").boolean(true);
    const Node modulate = value(own, "modulate");
    for (std::size_t i = 0; i < 4; ++i)
      own.modulate[i] = (is_attached ? above->modulate[i] : 1) * modulate.at(i).number(1);
    set_order(own, above);
  }

  void place(const SceneNode& node, const PlacedNode* parent, int depth) {
    if (count(node, depth) == 0) return;
    PlacedNode& own = placed_.emplace_back(
        PlacedNode{.node = &node,
                   .path = parent == nullptr ? "." : node_path_below(parent->path, node.name),
                   .type = godot_value(files_, node.type()).text(),
                   .parent = parent,
                   .is_wanted = wanted_(node)});
    if (parent != nullptr) {
      own.canvas = starts_a_canvas(parent->type) ? parent : parent->canvas;
      own.order = {parent->order.canvas_layer, parent->order.canvas};
    }
    own.is_drawn = is_canvas_item(own.type);
    if (own.is_drawn) place_canvas_item(own);
    if (starts_a_canvas(own.type)) {
      own.visible = value(own, "visible").boolean(true);
      own.order = {value(own, "layer").integer(own.type == "ParallaxBackground" ? -100 : 1),
                   static_cast<int>(placed_.size())};
    }
    if (node.children == nullptr) return;
    for (const std::uint32_t slot : node.children->order)
      place(*node.children->nodes[slot], &own, depth + 1);
  }

  Files& files_;
  const GodotScene& scene_;
  const std::function<bool(const SceneNode&)>& wanted_;
  std::map<const SceneChildren*, std::int64_t> counts_;
  std::deque<PlacedNode> placed_;
};

}  // namespace

std::deque<PlacedNode> place_nodes(Files& files, const GodotScene& scene,
                                   const std::function<bool(const SceneNode&)>& wanted) {
  for (const GodotScene* each : scene.with_dependencies()) {
    require_utf8(*each->source);
    for (const SceneInstance& instance : each->instances) {
      if (instance.error) throw Error(*instance.error);
    }
  }
  return NodePlacer(files, scene, wanted).run();
}

}  // namespace sortie
