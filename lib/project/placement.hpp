#pragma once

#include <array>
#include <compare>

#include "project/tree.hpp"
#include "runtime/math/affine.hpp"

namespace sortie {

/// When the engine draws a node. The greater is drawn over the lesser.
struct CanvasOrder {
  std::int64_t canvas_layer = 0;  ///< The `layer` of the nearest CanvasLayer above.
  int canvas = 0;                 ///< Tells canvases of one `layer` apart, in the tree's order.
  int z_index = 0;                ///< With that of the parents.
  /// The place in the tree, with `show_behind_parent` and y-sort applied. The first step is the
  /// same for a whole branch of drawn nodes. The last three of a node that has a `sorter` are its
  /// y in the sorter's space, its rank in the tree, and 0.
  std::vector<double> steps;

  friend auto operator<=>(const CanvasOrder&,
                          const CanvasOrder&) = default;  // NOLINT(modernize-use-nullptr)
};

/// A node at one place in the running scene, with what it takes from its parents. A node that is
/// not a CanvasItem takes nothing and passes on nothing.
struct PlacedNode {
  const SceneNode* node = nullptr;
  std::string path;  ///< From the root, which is ".".
  std::string_view type;
  const PlacedNode* parent = nullptr;
  const PlacedNode* canvas = nullptr;  ///< The nearest CanvasLayer, viewport or window above.
  const PlacedNode* sorter = nullptr;  ///< The highest node of the unbroken line that sorts by y.
  bool is_wanted = false;              ///< Otherwise the node only leads to one that is.
  bool is_drawn = false;               ///< Whether the node is a CanvasItem.
  bool sorts_by_y = false;
  bool visible = true;
  Affine transform;  ///< The global transform, which leaves out that of the `canvas`.
  Vec2d size;  ///< A Control's size by its anchors and offsets, in pixels. Zero for other nodes.
  std::array<double, 4> modulate{1, 1, 1, 1};
  CanvasOrder order;
};

/// A scene that a node adds to its children as it starts, as a tile layer does for a scene tile.
struct AddedScene {
  const GodotScene* scene = nullptr;
  std::string name;
  Affine transform;  ///< Applied after the root's own.
};
using AddedScenes = std::function<std::vector<AddedScene>(const PlacedNode&)>;

/// The nodes that pass `wanted`, and their parents, in the tree's order. `added` is asked about
/// each wanted node. Throws if they are too many or lie too deep, or if an instanced scene has an
/// error.
std::deque<PlacedNode> place_nodes(Files& files, const GodotScene& scene,
                                   const std::function<bool(const SceneNode&)>& wanted,
                                   const AddedScenes& added = {});

/// How far a Control's corner moves when its minimum size makes it larger by `gain`.
Vec2d control_growth(Files& files, const GodotNode& control, Vec2d gain);

}  // namespace sortie
