
#include "project/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/files/paths.hpp"
#include "formats/godot/text.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// The node sections of one scene file. The root's path is ".".
struct NodeIndex {
  const GodotSection* root = nullptr;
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
      // A file written by hand may leave out the parent of the root's children.
      const bool is_root = node.attribute("parent") == nullptr && index.root == nullptr;
      if (is_root) {
        index.root = &node;
        index.root_name = path;
      } else {
        index.paths_by_name.emplace(path.substr(path.rfind('/') + 1), path);
      }
      index.by_path.emplace(is_root ? "." : path, &node);
    }
    return index;
  });
}

constexpr std::size_t kMaxFoundNodes = 100'000;

std::string path_below(std::string_view parent, std::string_view child) {
  return parent == "."  ? std::string(child)
         : child == "." ? std::string(parent)
                        : fmt::format("{}/{}", parent, child);
}

/// A scene adds its own children after those that a node has inherited, and may do so late in the
/// file. So each node goes by where it, and each node above it, first came up.
void sort_as_a_tree(std::vector<std::string>& paths) {
  std::map<std::string, std::size_t> first_seen;
  std::map<std::vector<std::size_t>, std::string> ranked;
  for (std::string& path : paths) {
    std::vector<std::size_t> rank;
    for (std::size_t end = 0; path != "." && end != path.npos;) {
      end = path.find('/', end + 1);
      rank.push_back(first_seen.emplace(path.substr(0, end), first_seen.size()).first->second);
    }
    ranked.emplace(std::move(rank), std::move(path));
  }
  paths.clear();
  for (auto& each : ranked) paths.push_back(std::move(each.second));
}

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

const GodotEntry* GodotNode::property(std::string_view key) const {
  for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
    if (const GodotEntry* entry = (*section)->property(key)) return entry;
  }
  return nullptr;
}

const GodotEntry* GodotNode::type() const {
  return sections.empty() ? nullptr : sections.front()->attribute("type");
}

struct GodotTree::Search {
  const std::function<bool(const GodotSection&)>& test;
  std::map<const Source*, std::vector<std::string>> found;
  std::vector<const Source*> open;
};

const Source* GodotTree::instanced_by(const GodotSection& node) {
  const GodotEntry* instance = node.attribute("instance");
  if (instance == nullptr) return nullptr;
  if (++followed_ > limits::kNesting) {
    fail(code::kLimit, instance->value,
         fmt::format("node {} leads through more than the limit of {} scenes",
                     in_quotes(godot_node_path(files_, node)), limits::kNesting),
         "does a scene inherit from itself?");
  }
  const auto [scene, is_new] = scenes_.try_emplace(godot_referred_section(files_, instance));
  if (!is_new) return scene->second;
  const GodotFile file = godot_file(files_, instance);
  if (file.written.empty())
    fail(code::kInvalidValue, instance->value, "no [ext_resource] gives this scene's path");
  if (extension_of(file.path) == ".tscn")
    return scene->second = &files_.read_text(file.path, instance->value);
  unreadable_(node, file);
  return nullptr;
}

std::vector<const Source*> GodotTree::with_bases() {
  followed_ = 0;
  std::vector<const Source*> scenes;
  for (const Source* next = &scene_; next != nullptr;) {
    const NodeIndex& index = node_index(files_, *scenes.emplace_back(next));
    const auto root = index.by_path.find(".");
    next = root == index.by_path.end() ? nullptr : instanced_by(*root->second);
  }
  return scenes;
}

void GodotTree::find(const Source& scene, std::string_view path, GodotNode& found) {
  const NodeIndex& index = node_index(files_, scene);
  const auto visit = [&](std::string_view own, std::string_view below) {
    for (auto [at, end] = index.by_path.equal_range(own); at != end; ++at) {
      if (const Source* inner = instanced_by(*at->second)) find(*inner, below, found);
      if (own == path) found.sections.push_back(at->second);
    }
  };
  if (path != ".") visit(".", path);
  for (std::size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1)) {
    visit(path.substr(0, slash), path.substr(slash + 1));
  }
  visit(path, ".");
}

GodotNode GodotTree::node(std::string_view path) {
  followed_ = 0;
  GodotNode found;
  find(scene_, path, found);
  return found;
}

const std::vector<std::string>& GodotTree::paths_in(const Source& scene, Search& search) {
  const auto [known, is_new] = search.found.try_emplace(&scene);
  std::vector<std::string>& paths = known->second;
  if (!is_new) return paths;
  search.open.push_back(&scene);
  for (const GodotSection& node : parse_godot_text(files_, scene)) {
    if (node.tag != "node") continue;
    const bool passes = search.test(node);
    followed_ = std::ssize(search.open);
    const Source* inner = instanced_by(node);
    if (!passes && inner == nullptr) continue;
    const std::string name = godot_node_path(files_, node);
    const std::string path =
        node.attribute("parent") == nullptr &&
                node.heading.begin == node_index(files_, scene).root->heading.begin
            ? "."
            : name;
    if (passes) paths.push_back(path);
    if (inner == nullptr) continue;
    if (std::count(search.open.begin(), search.open.end(), inner) > 0) {
      fail(code::kInvalidValue, node.heading,
           fmt::format("node {} is an instance of {}, which contains this scene", in_quotes(name),
                       inner->name()));
    }
    for (const std::string& below : paths_in(*inner, search))
      paths.push_back(path_below(path, below));
    if (paths.size() > kMaxFoundNodes) {
      fail(code::kLimit, node.heading,
           fmt::format("with node {}, the instances are past the limit of {} layers",
                       in_quotes(name), with_commas(kMaxFoundNodes)));
    }
  }
  search.open.pop_back();
  sort_as_a_tree(paths);
  return paths;
}

std::vector<std::string> GodotTree::paths_where(
    const std::function<bool(const GodotSection&)>& test) {
  Search search{test};
  return paths_in(scene_, search);
}

Node godot_node_properties(Files& files, const Source& scene, std::string_view name,
                           Span named_at) {
  GodotTree tree(files, scene, [&](const GodotSection& node, const GodotFile& file) {
    const Span where = node.attribute("instance")->value;
    // Reading it says what is wrong.
    parse_godot_text(
        files, files.read_text(path_in_project(where.source->name(), file.written, where), where));
  });
  std::vector<const NodeIndex*> indices;
  for (const Source* each : tree.with_bases()) indices.push_back(&node_index(files, *each));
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
  const GodotNode node = tree.node(matches.empty() ? wanted : matches.front());
  if (!node.sections.empty()) return merged_properties(files, node.sections);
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
