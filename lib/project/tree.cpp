#include "project/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// Empty if neither the scene nor one of its bases made a node with this `unique_id`.
std::string path_with_id(const GodotScene* scene, const Node& id) {
  for (; scene != nullptr && id.is_number(); scene = scene->base) {
    const auto found = scene->paths_by_id.find(id.integer());
    if (found != scene->paths_by_id.end()) return found->second;
  }
  return {};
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

/// Applies a file's sections in order. A node of another scene is copied before it is changed.
class SceneBuilder {
 public:
  SceneBuilder(Project& project, GodotScene& scene) : project_(project), scene_(scene) {}

  void build() {
    scene_.root = &scene_.node_store.emplace_back(SceneNode{.maker = &scene_});
    const auto& sections = parse_godot_text(project_.files(), *scene_.source);
    scene_.saved.reserve(sections.size());
    for (const GodotSection& section : sections) {
      if (section.tag == "node") add(section);
    }
    scene_.root->root_of = &scene_;
    for (const GodotSection& section : sections) {
      if (section.tag != "connection") continue;
      scene_.connections.push_back({&section, path_in(section, "from", "from_uid_path"),
                                    path_in(section, "to", "to_uid_path")});
    }
  }

 private:
  Node value(const GodotSection& section, std::string_view key) {
    return godot_value(project_.files(), section.attribute(key));
  }

  /// The path in an attribute. Where that leads nowhere, Godot 4.6 follows a list of ids, each but
  /// the last of which is an instance's.
  std::string path_in(const GodotSection& section, std::string_view key, std::string_view ids_key) {
    std::string written = ".";
    for (std::string_view step, rest = value(section, key).text(); take_path_step(rest, step);)
      written = node_path_below(written, step);
    const SceneNode* named = scene_.find(written);
    if (named != nullptr && !named->sections.empty()) return written;
    std::string path = ".";
    const GodotScene* within = &scene_;
    const Node ids = value(section, ids_key);
    for (const Node& id : ids.children()) {
      const std::string below = path_with_id(within, id);
      path = node_path_below(path, below);
      const SceneNode* node = below.empty() ? nullptr : scene_.find(path);
      if (node == nullptr) return written;
      within = node->root_of;
    }
    return ids.children().empty() ? written : path;
  }

  /// Where an overridden node has gone, by its id in the nearest instance above. Empty if unknown.
  std::string moved_to(const GodotSection& section, std::string above) {
    const Node id = value(section, "unique_id");
    while (id && above != ".") {
      const SceneNode* node = scene_.find(above);
      if (node != nullptr && node->root_of != nullptr) {
        const std::string below = path_with_id(node->root_of, id);
        return below.empty() ? "" : node_path_below(above, below);
      }
      above = above.find('/') == above.npos ? "." : above.substr(0, above.rfind('/'));
    }
    return path_with_id(scene_.base, id);
  }

  SceneChildren& children_to_change(SceneNode& parent) {
    if (parent.children == nullptr || parent.children->maker != &scene_) {
      SceneChildren& own = scene_.children_store.emplace_back(
          SceneChildren{.by_name = decltype(SceneChildren::by_name)(&project_.files().memory())});
      if (parent.children != nullptr) own = *parent.children;
      own.maker = &scene_;
      parent.children = &own;
    }
    return *parent.children;
  }

  SceneNode& add_child(SceneNode& parent, SceneNode child, std::int64_t index = -1) {
    SceneChildren& children = children_to_change(parent);
    const auto slot = static_cast<std::uint32_t>(children.nodes.size());
    children.order.insert(children.order.begin() + (index < 0 || index > slot ? slot : index),
                          slot);
    children.by_name[child.name] = slot;
    child.maker = &scene_;
    return *children.nodes.emplace_back(&scene_.node_store.emplace_back(std::move(child)));
  }

  /// A node that is not there is made up as unread, so that what lies below it is no further fault.
  SceneNode& node_to_change(std::string_view path, bool& was_missing) {
    SceneNode* node = scene_.root;
    for (std::string_view step; take_path_step(path, step);) {
      if (node->child(step) == nullptr) {
        was_missing = was_missing || !node->is_unread;
        add_child(*node, {.name = keep_text(project_.files(), step), .is_unread = true});
      }
      SceneChildren& children = children_to_change(*node);
      SceneNode*& child = children.nodes[children.by_name.at(step)];
      if (child->maker != &scene_) child = &scene_.node_store.emplace_back(*child);
      child->maker = &scene_;
      node = child;
    }
    return *node;
  }

  const GodotScene* read_instanced(const GodotSection& section, const GodotFile& file) {
    const Span where = section.attribute("instance")->value;
    const auto name = [&] { return in_quotes(godot_node_path(project_.files(), section)); };
    if (file.written.empty())
      fail(code::kInvalidValue, where, "no [ext_resource] gives this scene's path");
    if (!file.path.ends_with(".tscn")) return nullptr;
    const Source& source = project_.files().read_bytes(file.path, where);
    const auto known = project_.scenes_.find(&source);
    if (known != project_.scenes_.end() && known->second == nullptr) {
      fail(code::kInvalidValue, section.heading,
           fmt::format("node {} is an instance of {}, which contains this scene", name(),
                       source.name()));
    }
    if (known == project_.scenes_.end() && project_.open_scenes_ > limits::kNesting) {
      fail(code::kLimit, where,
           fmt::format("node {} leads through more than the limit of {} scenes", name(),
                       limits::kNesting));
    }
    return &project_.scene(source);
  }

  SceneNode made_by(const GodotSection& section) {
    SceneNode node{.is_unread = section.attribute("instance_placeholder") != nullptr};
    if (const GodotEntry* reference = section.attribute("instance")) {
      SceneInstance instance{&section,
                             project_.file_of(godot_referred_section(project_.files(), reference))};
      try {
        instance.scene = read_instanced(section, instance.file);
      } catch (const Error& error) {
        instance.error = error.diagnostic();
      }
      node = instance.scene == nullptr ? SceneNode{.is_unread = true} : *instance.scene->root;
      scene_.instances.push_back(std::move(instance));
    }
    node.name = value(section, "name").text();
    node.sections.push_back(&section);
    node.maker = &scene_;
    return node;
  }

  void add(const GodotSection& section) {
    SavedNode saved{&section, "."};
    const bool is_new = section.attribute("type") != nullptr ||
                        section.attribute("instance") != nullptr ||
                        section.attribute("instance_placeholder") != nullptr;
    // A file written by hand may leave out the parent of the root's children.
    if (section.attribute("parent") == nullptr && scene_.root->sections.empty() &&
        scene_.root->children == nullptr) {
      *scene_.root = made_by(section);
      scene_.base = scene_.root->root_of;
    } else {
      const std::string above = path_in(section, "parent", "parent_id_path");
      const std::string_view name = value(section, "name").text();
      saved.path = node_path_below(above, name);
      bool was_missing = false;
      if (is_new) {
        SceneNode& parent = node_to_change(above, was_missing);
        const SceneNode* twin = parent.child(name);
        if (twin != nullptr && !twin->sections.empty()) saved.fault = SavedNode::Fault::same_name;
        if (was_missing) saved.fault = SavedNode::Fault::no_parent;
        const Node index = value(section, "index");
        add_child(parent, made_by(section),
                  parse_integer(index.text()).value_or(index.integer(-1)));
      } else {
        if (scene_.find(saved.path) == nullptr) {
          if (std::string moved = moved_to(section, above); !moved.empty())
            saved.path = std::move(moved);
        }
        SceneNode& node = node_to_change(saved.path, was_missing);
        if (was_missing) saved.fault = SavedNode::Fault::no_original;
        if (!was_missing) node.sections.push_back(&section);
      }
    }
    if (const Node id = value(section, "unique_id"); id && is_new)
      scene_.paths_by_id.emplace(id.integer(), saved.path);
    scene_.saved.push_back(std::move(saved));
  }

  Project& project_;
  GodotScene& scene_;
};

const GodotScene& Project::scene(const Source& source) {
  if (const auto known = scenes_.find(&source); known != scenes_.end()) return *known->second;
  const auto scene = std::make_shared<GodotScene>(GodotScene{&source});
  scenes_[&source];
  ++open_scenes_;
  try {
    SceneBuilder(*this, *scene).build();
  } catch (const Error&) {
    --open_scenes_;
    scenes_.erase(&source);
    throw;
  }
  --open_scenes_;
  return *(scenes_[&source] = scene);
}

const GodotEntry* GodotNode::property(std::string_view key) const {
  for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
    if (const GodotEntry* entry = (*section)->property(key)) return entry;
  }
  return nullptr;
}

const GodotEntry* GodotNode::type() const {
  return sections.empty() ? nullptr : sections.front()->attribute("type");
}

const SceneNode* SceneNode::child(std::string_view child_name) const {
  if (children == nullptr) return nullptr;
  const auto found = children->by_name.find(child_name);
  return found == children->by_name.end() ? nullptr : children->nodes[found->second];
}

const SceneNode* GodotScene::find(std::string_view path) const {
  const SceneNode* node = root;
  for (std::string_view step; node != nullptr && take_path_step(path, step);)
    node = node->child(step);
  return node;
}

std::vector<const GodotScene*> GodotScene::with_dependencies() const {
  std::vector<const GodotScene*> all{this};
  std::set<const GodotScene*> seen{this, nullptr};
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const SceneInstance& instance : all[i]->instances) {
      if (seen.insert(instance.scene).second) all.push_back(instance.scene);
    }
  }
  return all;
}

bool take_path_step(std::string_view& path, std::string_view& step) {
  while (!path.empty()) {
    step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (!step.empty() && step != ".") return true;
  }
  return false;
}

std::string node_path_below(std::string_view parent, std::string_view child) {
  if (parent == "." || child == ".") return std::string(parent == "." ? child : parent);
  return std::string(parent).append("/").append(child);
}

Node godot_node_properties(Files& files, const Source& source, std::string_view name,
                           Span named_at) {
  Project project(files, source.name());
  const GodotScene& scene = project.scene(source);
  const bool from_root = name.starts_with("./");
  const std::string_view wanted = name.substr(from_root ? 2 : 0);
  std::set<std::string> paths;
  std::vector<std::string> names{std::string(scene.root->name)};
  if (!from_root && scene.root->name == wanted) paths.insert(".");
  for (const GodotScene* each = &scene; each != nullptr; each = each->base) {
    for (const SavedNode& saved : each->saved) {
      const std::string last = saved.path.substr(saved.path.rfind('/') + 1);
      if (saved.path == wanted || (!from_root && last == wanted)) paths.insert(saved.path);
      if (saved.path != ".") names.push_back(last);
    }
  }
  std::vector<std::string> matches(paths.begin(), paths.end());
  if (matches.size() > 1) {
    for (std::string& path : matches) {
      if (path != "." && path.find('/') == path.npos) path.insert(0, "./");
      path = in_quotes(path);
    }
    fail(code::kInvalidValue, named_at,
         fmt::format("{} has {} nodes named {}", source.name(), matches.size(), in_quotes(name)),
         "give its path: " + listed(matches, "or"));
  }

  // A node inside an instanced scene is not listed, but its path still leads to it.
  const SceneNode* node = scene.find(matches.empty() ? wanted : matches.front());
  for (const GodotScene* each : scene.with_dependencies()) {
    for (const SceneInstance& instance : each->instances) {
      if (instance.scene != nullptr || (node != nullptr && !node->is_unread)) continue;
      if (instance.error) throw Error(*instance.error);
      // Reading the file says what is wrong with it.
      const Span where = instance.section->attribute("instance")->value;
      const std::string path =
          path_in_project(files, each->source->name(), instance.file.written, where);
      if (node != nullptr) parse_godot_text(files, files.read_text(path, where));
    }
  }
  if (node != nullptr && !node->sections.empty()) return merged_properties(files, node->sections);
  fail(code::kInvalidValue, named_at,
       fmt::format("{} has no node {}", source.name(), in_quotes(name)),
       suggestion(name, names, "nodes"));
}

}  // namespace sortie
