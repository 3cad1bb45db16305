#pragma once

#include "project/checks/checker.hpp"

namespace sortie::checks {

/// A hint is sought among at most this many names.
inline constexpr std::ptrdiff_t kMostSuggested = 400;

/// Why a node path leads nowhere.
struct MissingNode {
  std::string step;                 ///< The first name that is not there.
  const SceneNode* last = nullptr;  ///< The node that lacks it; null below `/root`.
};

/// Follows node paths as `get_node` would, allowing for the nodes that other scenes and scripts
/// add.
class NodeFinder {
 public:
  NodeFinder(Checker& checker, std::span<const GodotScene* const> scenes);

  /// Nothing if `path`, from the node at `from`, leads to a node or may do so. `at_start` says that
  /// the path is followed as the scene starts, before a script elsewhere can add to it.
  std::optional<MissingNode> why_missing(const GodotScene& scene, const std::string& from,
                                         std::string_view path, bool at_start);
  /// A node that the path may have meant, or an empty string.
  std::string hint_for(const GodotScene& scene, const MissingNode& missing);

  using Test = std::function<bool(const GodotScene& outer, const std::string& path)>;
  /// Whether a scene that inherits or instances `scene`, at any depth, passes the test. The test
  /// is given the path there of the node at `path`.
  bool any_user(const GodotScene& scene, const std::string& path, const Test& test);

 private:
  struct User {
    const GodotScene* scene;
    std::string path;
  };
  /// A scene's own nodes by name, and what their scripts do to the tree.
  struct SceneFacts {
    std::map<std::string_view, std::string_view> unique_paths;
    std::map<std::string_view, std::string_view> paths;
    bool adds_nodes = false;
    bool moves_nodes = false;
    bool does_anything = false;  ///< A script is unknown, or names nodes as it runs.
  };
  using Trail = std::vector<const SceneNode*>;

  const SceneFacts& facts_of(const GodotScene& scene);
  bool enter_unique(Trail& trail, std::string_view name);
  std::optional<MissingNode> follow(const GodotScene& scene, const std::string& from,
                                    std::string_view path);
  bool may_be_added(const GodotScene& scene, const MissingNode& missing, bool at_start);

  Checker& checker_;
  std::map<const GodotScene*, std::vector<User>> users_;
  std::map<const GodotScene*, SceneFacts> facts_;
  ScriptOutline::Names given_names_;    ///< By scripts and by autoloads.
  ScriptOutline::Names root_names_;     ///< Of all scenes.
  ScriptOutline::Names spawned_names_;  ///< Of the roots of scenes that code can instantiate.
  bool knows_every_root_ = true;
  std::int64_t users_tried_ = 0;
};

}  // namespace sortie::checks
