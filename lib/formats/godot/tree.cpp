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

/// The node sections of one scene file. The root's path is ".".
struct NodeIndex {
  std::string root_name;
  std::multimap<std::string, const GodotSection*, std::less<>> by_path;
  std::multimap<std::string, std::string, std::less<>> paths_by_name;
};

const NodeIndex& node_index(Files& files, const Source& scene) {
  return files.parsed<NodeIndex>(scene, [&](Files& memory) {
    NodeIndex index;
    for (const GodotSection& node : parse_godot_text(memory, scene)) {
      if (node.tag != "node") continue;
      const std::string path = godot_node_path(memory, node);
      const bool is_root = node.attribute("parent") == nullptr;
      if (is_root) index.root_name = path;
      if (!is_root) index.paths_by_name.emplace(path.substr(path.rfind('/') + 1), path);
      index.by_path.emplace(is_root ? "." : path, &node);
    }
    return index;
  });
}

class GodotTree {
 public:
  explicit GodotTree(Files& files) : files_(files) {}

  /// A scene's index, then those of the scenes that it inherits.
  std::vector<const NodeIndex*> with_bases(const Source& scene) {
    std::vector<const NodeIndex*> indices;
    for (const Source* next = &scene; next != nullptr;) {
      const NodeIndex& index = *indices.emplace_back(&node_index(files_, *next));
      const auto root = index.by_path.find(".");
      next = root == index.by_path.end() ? nullptr : instanced_by(*root->second);
    }
    return indices;
  }

  /// Adds each section that speaks of the node at `path`; a later one overrides an earlier.
  void find(const Source& scene, std::string_view path, std::vector<const GodotSection*>& found) {
    const NodeIndex& index = node_index(files_, scene);
    const auto visit = [&](std::string_view own, std::string_view below) {
      for (auto [at, end] = index.by_path.equal_range(own); at != end; ++at) {
        if (const Source* inner = instanced_by(*at->second)) find(*inner, below, found);
        if (own == path) found.push_back(at->second);
      }
    };
    if (path != ".") visit(".", path);
    for (std::size_t slash = path.find('/'); slash != path.npos;
         slash = path.find('/', slash + 1)) {
      visit(path.substr(0, slash), path.substr(slash + 1));
    }
    visit(path, ".");
  }

 private:
  const Source* instanced_by(const GodotSection& node) {
    const GodotEntry* instance = node.attribute("instance");
    if (instance == nullptr) return nullptr;
    if (++followed_ > limits::kNesting) {
      fail(code::kLimit, instance->value,
           fmt::format("this leads through more than the limit of {} scenes", limits::kNesting),
           "does a scene inherit from itself?");
    }
    const Source& scene = *instance->value.source;
    const std::string written =
        godot_resource_path(files_, parse_godot_text(files_, scene), instance);
    if (written.empty()) {
      fail(code::kInvalidValue, instance->value, "no [ext_resource] gives this scene's path");
    }
    return &files_.read_text(path_in_project(scene.name(), written, instance->value),
                             instance->value);
  }

  Files& files_;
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
  const std::vector<const NodeIndex*> indices = tree.with_bases(scene);
  const bool from_root = name.starts_with("./");
  const std::string_view wanted = name.substr(from_root ? 2 : 0);
  std::set<std::string> paths;
  if (!from_root && indices.front()->root_name == wanted) paths.insert(".");
  for (const NodeIndex* index : indices) {
    if (index->by_path.contains(wanted)) paths.emplace(wanted);
    for (auto [at, end] = index->paths_by_name.equal_range(wanted); at != end && !from_root; ++at) {
      paths.insert(at->second);
    }
  }
  std::vector<std::string> matches(paths.begin(), paths.end());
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
  constexpr std::size_t kNamesToSuggest = 200;
  std::vector<std::string> names{indices.front()->root_name};
  for (const NodeIndex* index : indices) {
    for (auto at = index->paths_by_name.begin();
         at != index->paths_by_name.end() && names.size() < kNamesToSuggest; ++at) {
      names.push_back(at->first);
    }
  }
  fail(code::kInvalidValue, named_at,
       fmt::format("{} has no node {}", scene.name(), in_quotes(name)),
       suggestion(name, names, "nodes"));
}

}  // namespace sortie
