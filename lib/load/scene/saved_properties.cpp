// A component's `from`: the fields that it takes from a node of a Godot scene.
#include <fmt/core.h>

#include <algorithm>

#include "formats/godot/text.hpp"
#include "formats/source/text.hpp"
#include "load/scene/codes.hpp"
#include "load/scene/loader.hpp"
#include "project/paths.hpp"
#include "project/tree.hpp"

namespace sortie::scene {
namespace {

/// Godot saves a PackedVector2Array as a flat list of numbers, and an endless number as `inf`.
Node as_json_holds_it(Files& files, const Node& saved) {
  if (saved.span().text() == "inf" || saved.span().text() == "inf_neg" ||
      saved.span().text() == "-inf") {
    return Node::make_number(saved.span().text() == "inf" ? 1e30 : -1e30, saved.span());
  }
  if (!saved.span().text().starts_with("PackedVector2Array") &&
      !saved.span().text().starts_with("PoolVector2Array")) {
    return saved;
  }
  std::vector<Node> points;
  for (std::span<const Node> rest = saved.children(); !rest.empty();) {
    const std::span<const Node> pair = rest.first(std::min<std::size_t>(2, rest.size()));
    points.push_back(Node::make_list(files, pair, pair[0].span()));
    rest = rest.subspan(pair.size());
  }
  return saved.with_children(files, points);
}

}  // namespace

Node Loader::with_saved_properties(const Node& component, const ComponentType& type) {
  const Node& from = component["from"];
  if (!from || !is_sound(from)) return component;
  const auto [saved, is_new] = saved_properties_.try_emplace({from.span().source, from.text()});
  if (is_new) {
    attempt([&, entry = saved] {
      const std::size_t mark = from.text().find('#');
      const std::string path = path_in_project(files, std::string(home_of(from)),
                                               from.text().substr(0, mark), from.span());
      const Node found = godot_node_properties(files, files.read_text(path, from.span()),
                                               from.text().substr(mark + 1), from.span());
      std::vector<Node> members;
      for (const Node& each : found.children()) {
        members.push_back(as_json_holds_it(files, each).with_key(each.key(), each.key_span()));
      }
      entry->second = found.with_children(files, members);
    });
  }

  Node merged = component;
  const ObjectFields fields(component, definition(type.name));
  bool gives_a_field = false;
  for (Node property : saved->second.children()) {
    std::string_view key = property.key();
    // A script exports either a NodePath, or the node itself, which is saved as its path too.
    if (key == "leader_path" || key == "target_path" ||
        ((key == "leader" || key == "target") && property.is_string())) {
      // The last step of a NodePath is the node's name, which is taken as the agent's id.
      key = key.substr(0, key.find('_'));
      const std::string_view name = property.text().substr(property.text().find_last_of("/%") + 1);
      if (name.empty()) continue;
      const std::string lower = lower_case(name);
      const bool is_lower = roster.find(name) == kNone && roster.find(lower) != kNone;
      property = Node::make_string(is_lower ? keep_text(files, lower) : name, property.span());
    }
    if (!fields.knows(key) || key == "from") continue;
    gives_a_field = true;
    if (!fields.given(key)) {
      merged = merged.with_member(files, property.with_key(key, property.key_span()));
    }
  }
  // A component left at its defaults saves its script and nothing else.
  const bool is_untouched = saved->second["script"] && saved->second.children().size() == 1;
  if (saved->second && !gives_a_field && !is_untouched) {
    report(code::kEmptyFrom, from.span(),
           fmt::format("this node saves no field of {}", in_quotes(type.name)),
           "name the node that has the component's script");
  }
  if (checked_saves_.emplace(from.span().begin, &saved->second).second && is_sound(component) &&
      is_sound(saved->second) &&
      std::all_of(merged.children().begin(), merged.children().end(),
                  [&](const Node& member) { return is_sound(member); })) {
    // Without its `from`, it must have all that the component requires.
    std::vector<Node> whole(merged.children().begin(), merged.children().end());
    std::erase_if(whole, [](const Node& member) { return member.key() == "from"; });
    registry.component.check(merged.with_children(files, whole), diagnostics);
  }
  return merged;
}

}  // namespace sortie::scene
