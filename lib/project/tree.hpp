#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "project/resources.hpp"

namespace sortie {

// A scene saves only what it changes in the scenes that it inherits or instances, so a node's
// properties may lie in several files.

/// The sections that speak of one node. A later one overrides an earlier.
struct GodotNode {
  std::vector<const GodotSection*> sections;

  /// Null if none has it.
  [[nodiscard]] const GodotEntry* property(std::string_view key) const;
  [[nodiscard]] const GodotEntry* type() const;
};

/// A scene's nodes, with those of the scenes that it inherits or instances. The root's path is ".".
class GodotTree {
 public:
  /// `unreadable` is told of each scene that is missing or binary, and may throw.
  using Unreadable = std::function<void(const GodotSection& node, const GodotFile& scene)>;
  GodotTree(Files& files, const Source& scene, Unreadable unreadable)
      : files_(files), scene_(scene), unreadable_(std::move(unreadable)) {}

  /// The paths of the nodes that have a section which passes the test, in the tree's order. Throws
  /// if a scene contains itself, or if there are too many.
  std::vector<std::string> paths_where(const std::function<bool(const GodotSection&)>& test);
  /// It has no sections if there is no such node.
  GodotNode node(std::string_view path);
  /// The scene, then those that it inherits.
  std::vector<const Source*> with_bases();

 private:
  struct Search;
  const Source* instanced_by(const GodotSection& node);
  const std::vector<std::string>& paths_in(const Source& scene, Search& search);
  void find(const Source& scene, std::string_view path, GodotNode& found);

  Files& files_;
  const Source& scene_;
  Unreadable unreadable_;
  std::map<const GodotSection*, const Source*> scenes_;  ///< By their [ext_resource].
  std::int64_t followed_ = 0;                            ///< In the search for one node.
};

/// The saved properties of one node, as an object whose span is the node's heading. `name` is the
/// node's name or its path. If no node, or more than one, answers to it, throws at `named_at`.
/// Godot's own properties (`script`, `position`, `metadata/...`) are among the members.
Node godot_node_properties(Files& files, const Source& scene, std::string_view name, Span named_at);

}  // namespace sortie
