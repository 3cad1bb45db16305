#pragma once

#include <deque>
#include <memory_resource>
#include <optional>

#include "formats/source/diagnostics.hpp"
#include "project/project.hpp"

namespace sortie {

/// The sections that describe one node. A scene saves only what it changes in the scenes that it
/// inherits or instances, so they may lie in several files. A later one overrides an earlier.
struct GodotNode {
  std::vector<const GodotSection*> sections;

  /// Null if no section has the key.
  [[nodiscard]] const GodotEntry* property(std::string_view key) const;
  [[nodiscard]] const GodotEntry* type() const;
};

struct SceneNode;

/// The children of a node. The instances of a scene share these until one changes them.
struct SceneChildren {
  const GodotScene* maker = nullptr;  ///< The only scene that may change this list.
  std::vector<SceneNode*> nodes;      ///< In the order that they were added.
  std::vector<std::uint32_t> order;   ///< Indices into `nodes`, in the tree's order.
  std::pmr::map<std::string_view, std::uint32_t> by_name;
};

/// A node of a scene's tree. One object may stand at many places, so a node does not know its
/// parent.
struct SceneNode : GodotNode {
  std::string_view name;
  SceneChildren* children = nullptr;    ///< Null for a leaf.
  const GodotScene* maker = nullptr;    ///< The only scene that may change this object.
  const GodotScene* root_of = nullptr;  ///< The scene that the node is the root or an instance of.
  /// The node comes from a scene that is missing, binary or imported, so its type and its other
  /// children are unknown.
  bool is_unread = false;

  [[nodiscard]] const SceneNode* child(std::string_view child_name) const;
};

/// A `[node]` with `instance=`, or the root of an inherited scene.
struct SceneInstance {
  const GodotSection* section = nullptr;
  GodotFile file;
  const GodotScene* scene = nullptr;  ///< Null unless the file is a text scene with no `error`.
  std::optional<Diagnostic> error;
};

/// A `[node]` of a scene's own file, and where the engine puts it.
struct SavedNode {
  enum class Fault : std::uint8_t {
    none,
    no_parent,    ///< No node has the path of its `parent=`.
    no_original,  ///< The section overrides a node that is not there, and the engine drops it.
    same_name,    ///< Its parent has another child of that name.
  };

  const GodotSection* section = nullptr;
  std::string path;  ///< From the root, which is ".", and after any rename in a base scene.
  Fault fault = Fault::none;
};

/// A `[connection]`. The paths are from the root, and after any rename in a base scene.
struct SceneConnection {
  const GodotSection* section = nullptr;
  std::string from;
  std::string to;
};

/// A text scene, with the scenes that it inherits and instances resolved as the engine would. The
/// cost follows the size of the files, however many nodes the instances come to.
struct GodotScene {
  const Source* source = nullptr;
  const GodotScene* base = nullptr;  ///< The scene that this one inherits.
  SceneNode* root = nullptr;         ///< Never null. With no `[node]` it has no sections.
  std::vector<SavedNode> saved;
  std::vector<SceneInstance> instances;
  std::vector<SceneConnection> connections;
  std::map<std::int64_t, std::string> paths_by_id;  ///< By `unique_id`, for the nodes made here.
  std::deque<SceneNode> node_store;
  std::deque<SceneChildren> children_store;

  /// The node at a path from the root, such as "." or "A/B", or null.
  [[nodiscard]] const SceneNode* find(std::string_view path) const;
  /// This scene, and each that it inherits or instances at any depth, once each.
  [[nodiscard]] std::vector<const GodotScene*> with_dependencies() const;
};

/// Takes the next name, or "..", off the front of a node path. False if none is left.
bool take_path_step(std::string_view& path, std::string_view& step);

/// Joins two node paths, either of which may be ".".
std::string node_path_below(std::string_view parent, std::string_view child);

/// The saved properties of one node, as an object whose span is the node's heading. `name` is the
/// node's name or its path. If no node, or more than one, answers to it, throws at `named_at`.
/// Godot's own properties (`script`, `position`, `metadata/...`) are among the members.
Node godot_node_properties(Files& files, const Source& scene, std::string_view name, Span named_at);

}  // namespace sortie
