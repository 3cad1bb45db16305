#include <fmt/core.h>

#include <array>

#include "formats/json/json.hpp"
#include "formats/source/text.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {
namespace {

using KeyPath = std::initializer_list<std::string_view>;

/// A copy of `root` with `value` at the end of a path of keys.
Node with_at(Files& files, const Node& root, std::span<const std::string_view> path,
             const Node& value) {
  const Node child =
      path.size() == 1 ? value : with_at(files, root[path[0]], path.subspan(1), value);
  return root.with_member(files, child.with_key(path[0]));
}

Node with_item(Files& files, const Node& list, const Node& item) {
  std::vector<Node> items(list.children().begin(), list.children().end());
  items.push_back(item);
  return list.with_children(files, items);
}

/// The scene schema with one more type of component, whose fields events can set too.
Node with_type(Files& files, Node document, const BehaviourType& type) {
  const auto json = [&](std::string text) {
    return parse_json(files, files.hold("behaviour " + type.name, std::move(text)));
  };
  const auto put = [&](KeyPath path, const Node& value) {
    document = with_at(files, document, path, value);
  };
  const Node before = document["definitions"];
  const std::string name = json_string(type.name);

  // It has the fields that all have, and borrows those of a target and of neighbours.
  std::vector<Node> fields;
  for (const Node& field : before["separation"]["properties"].children()) {
    const bool is_common = bool(before["seek"]["properties"][field.key()]);
    if (is_common || type.has_neighbours) fields.push_back(field);
  }
  if (type.has_target) fields.push_back(before["seek"]["properties"]["target"]);
  const Node own = json(type.fields);
  for (const Node& field : own.children()) {
    if (before["seek"]["properties"][field.key()] || field.key() == "group" ||
        (type.has_neighbours && field.key() == "radius")) {
      fail(code::kUsage, field.key_span(),
           "sortie reads the field " + in_quotes(field.key()) + " itself");
    }
    fields.push_back(field);
    // Its own definition judges the value, once an event has put it in.
    put({"definitions", "event", "properties", "set", "properties", field.key()}, json("true"));
  }
  put({"definitions", type.name}, before[type.has_target ? "seek" : "separation"]);
  put({"definitions", type.name, "properties"}, Node::make_object(files, fields, own.span()));

  const Node& spellings = before["component_type"]["anyOf"];
  const Node listed_names = with_item(files, spellings.at(0)["enum"], json(name));
  const std::array choices{spellings.at(0).with_member(files, listed_names.with_key("enum")),
                           spellings.at(1)};
  put({"definitions", "component_type", "anyOf"}, spellings.with_children(files, choices));
  const Node branch = json(fmt::format(
      R"({{"if": {{"properties": {{"type": {{"enum": [{}]}}}}, "required": ["type"]}}}})", name));
  put({"definitions", "component", "allOf"},
      with_item(files, before["component"]["allOf"],
                branch.with_member(files, document["definitions"][type.name].with_key("then"))));
  return document;
}

}  // namespace

Registry Registry::with(Files& files, std::span<const BehaviourType> added) {
  Registry registry{component_types(), built_in_schema_document("scene.schema.json"),
                    Schema::built_in("scene.schema.json"),
                    Schema::built_in("scene.schema.json#/definitions/component")};
  if (added.empty()) return registry;
  for (const BehaviourType& type : added) {
    const auto is_taken = [&](const Node& other) { return same_word(other.key(), type.name); };
    const auto definitions = registry.document["definitions"].children();
    if (!type.make || std::any_of(definitions.begin(), definitions.end(), is_taken)) {
      fail_usage("the behaviour " + in_quotes(type.name) +
                 (type.make ? " has a name that is taken" : " has no `make`"));
    }
    registry.document = with_type(files, registry.document, type);
    registry.types.push_back({type.name, type.is_intent ? Drive::intent : Drive::force,
                              [&type](const Reading& reading, Component& made) {
                                made.has_memory = true;
                                made.behaviour = type.make(reading.fields);
                              }});
  }
  registry.schema = Schema::compile(files, registry.document);
  const Node definitions = registry.document["definitions"];
  registry.component =
      Schema::compile(files, definitions["component"].with_member(files, definitions));
  return registry;
}

}  // namespace sortie::scene
