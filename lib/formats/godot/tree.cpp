// A scene saves only what it changes in the scenes that it inherits or instances, so a node's
// properties may lie in several files.

#include <fmt/core.h>

#include <map>
#include <set>

#include "formats/godot/project_paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

class GodotTree {
 public:
  explicit GodotTree(Files& files) : files_(files) {}

  /// Adds the nodes of a scene and of those that it inherits. The root's path is ".".
  void list_paths(const Source& scene, std::vector<std::string>& paths) {
    for (const GodotSection& node : sections_of(scene)) {
      if (node.tag != "node") continue;
      if (listed_.insert(path_of(node)).second) paths.push_back(path_of(node));
      if (path_of(node) != ".") continue;
      if (root_name_.empty()) root_name_ = godot_node_path(files_, node);
      if (const Source* base = instanced_by(node)) list_paths(*base, paths);
    }
  }

  [[nodiscard]] const std::string& root_name() const { return root_name_; }

  /// Adds each section that speaks of the node at `path`; a later one overrides an earlier.
  void find(const Source& scene, std::string_view path, std::vector<const GodotSection*>& found) {
    for (const GodotSection& node : sections_of(scene)) {
      if (node.tag != "node") continue;
      const std::string own = path_of(node);
      if (own != path && own != "." && !path.starts_with(own + '/')) continue;
      if (const Source* inner = instanced_by(node)) {
        find(*inner, own == path ? "." : own == "." ? path : path.substr(own.size() + 1), found);
      }
      if (own == path) found.push_back(&node);
    }
  }

 private:
  const std::vector<GodotSection>& sections_of(const Source& scene) {
    const auto [entry, fresh] = scenes_.try_emplace(&scene);
    if (fresh) entry->second = parse_godot_text(files_, scene);
    return entry->second;
  }

  std::string path_of(const GodotSection& node) {
    return node.attribute("parent") == nullptr ? "." : godot_node_path(files_, node);
  }

  const Source* instanced_by(const GodotSection& node) {
    const GodotEntry* instance = node.attribute("instance");
    if (instance == nullptr) return nullptr;
    if (++followed_ > limits::kNesting) {
      fail(code::kLimit, instance->value,
           fmt::format("this leads through more than the limit of {} scenes", limits::kNesting),
           "does a scene inherit from itself?");
    }
    const Source& scene = *instance->value.source;
    const std::string written = godot_resource_path(files_, sections_of(scene), instance);
    if (written.empty()) {
      fail(code::kInvalidValue, instance->value, "no [ext_resource] gives this scene's path");
    }
    return &files_.read_text(path_in_project(scene.name(), written, instance->value),
                             instance->value);
  }

  Files& files_;
  std::map<const Source*, std::vector<GodotSection>> scenes_;
  std::set<std::string> listed_;
  std::string root_name_;
  std::int64_t followed_ = 0;
};

Node merged_properties(Files& files, std::span<const GodotSection* const> sections) {
  std::vector<Node> members;
  std::map<std::string_view, std::size_t> places;
  for (const GodotSection* section : sections) {
    for (const GodotEntry& entry : section->properties) {
      const auto [place, fresh] = places.try_emplace(entry.key, members.size());
      if (fresh) members.emplace_back();
      members[place->second] = godot_value(files, &entry).with_key(entry.key, entry.key_span);
    }
  }
  return Node::make_object(files, members, sections.back()->heading);
}

}  // namespace

const GodotSection* godot_referred_section(Files& files, std::span<const GodotSection> sections,
                                           const GodotEntry* reference, std::string_view tag) {
  if (reference == nullptr) return nullptr;
  if (reference->value.text().starts_with("Ext") != (tag == "ext_resource")) return nullptr;
  const Node id = godot_value(files, reference);
  for (const GodotSection& section : sections) {
    if (section.tag == tag && same_value(id, godot_value(files, section.attribute("id")))) {
      return &section;
    }
  }
  return nullptr;
}

std::string godot_resource_path(Files& files, std::span<const GodotSection> sections,
                                const GodotEntry* reference) {
  const GodotSection* section = godot_referred_section(files, sections, reference, "ext_resource");
  if (section == nullptr) return {};
  return std::string(godot_value(files, section->attribute("path")).text());
}

Node godot_node_properties(Files& files, const Source& scene, std::string_view name,
                           Span named_at) {
  GodotTree tree(files);
  std::vector<std::string> paths;
  tree.list_paths(scene, paths);

  const bool from_root = name.starts_with("./");
  const std::string_view wanted = name.substr(from_root ? 2 : 0);
  std::vector<std::string> names;
  std::vector<std::string> matches;
  for (const std::string& path : paths) {
    names.push_back(path == "." ? tree.root_name() : path.substr(path.rfind('/') + 1));
    if (path == wanted || (!from_root && names.back() == wanted)) matches.push_back(path);
  }
  if (matches.size() > 1) {
    for (std::string& path : matches) {
      if (path != "." && path.find('/') == path.npos) path.insert(0, "./");
      path = in_quotes(path);
    }
    fail(code::kInvalidValue, named_at,
         fmt::format("{} has {} nodes named {}", scene.name(), matches.size(), in_quotes(name)),
         "give its path: " + listed(matches, "or"));
  }

  // A node inside an instanced scene is not listed, but its path still leads to it.
  std::vector<const GodotSection*> sections;
  tree.find(scene, matches.empty() ? wanted : matches.front(), sections);
  if (!sections.empty()) return merged_properties(files, sections);
  fail(code::kInvalidValue, named_at,
       fmt::format("{} has no node {}", scene.name(), in_quotes(name)),
       suggestion(name, names, "nodes"));
}

}  // namespace sortie
