#include <algorithm>

#include "formats/json/json.hpp"
#include "formats/schema/shorthand.hpp"
#include "formats/source/text.hpp"
#include "load/scene/loader.hpp"

namespace sortie::scene {
namespace {

/// A copy of `root` with `value` at the end of a path of keys.
Node with_at(Files& files, const Node& root, std::span<const std::string_view> path,
             const Node& value) {
  const Node child =
      path.size() == 1 ? value : with_at(files, root[path[0]], path.subspan(1), value);
  return root.with_member(files, child.with_key(path[0]));
}

/// The scene schema, as it is written, with one more type of component.
Node with_type(Files& files, Node source, const BehaviourType& type) {
  const auto put = [&](std::initializer_list<std::string_view> path, const Node& value) {
    source = with_at(files, source, path, value);
  };
  const Node built_in = source["definitions"];
  // It borrows the fields of a target and of neighbours from the plainest types that have them.
  std::vector<Node> fields;
  if (type.has_target) fields.push_back(built_in["seek"]["properties"]["target"]);
  for (const Node& field : built_in["separation"]["properties"].children()) {
    if (type.has_neighbours) fields.push_back(field);
  }
  const Node own = parse_json(files, files.hold("behaviour " + type.name, type.fields));
  for (const Node& field : own.children()) {
    if (built_in["component"]["x-variants"]["shared"][field.key()] || field.key() == "target" ||
        field.key() == "group" || (type.has_neighbours && field.key() == "radius")) {
      fail(code::kUsage, field.key_span(),
           "sortie reads the field " + in_quotes(field.key()) + " itself");
    }
    fields.push_back(field);
    // Its own definition judges the value, once an event has put it in.
    put({"definitions", "event", "properties", "set", "properties", field.key()},
        Node::make_boolean(true, own.span()));
  }
  put({"definitions", type.name}, built_in[type.has_target ? "seek" : "separation"]);
  put({"definitions", type.name, "properties"}, Node::make_object(files, fields, own.span()));
  return source;
}

}  // namespace

Registry Registry::with(Files& files, std::span<const BehaviourType> added) {
  Registry registry{component_types(), built_in_schema_document("scene.schema.json"),
                    Schema::built_in("scene.schema.json"),
                    Schema::built_in("scene.schema.json#/definitions/component")};
  if (added.empty()) return registry;
  Node source = built_in_schema_source("scene.schema.json");
  for (const BehaviourType& type : added) {
    const auto is_taken = [&](const Node& other) { return same_word(other.key(), type.name); };
    const auto definitions = source["definitions"].children();
    if (!type.make || std::any_of(definitions.begin(), definitions.end(), is_taken)) {
      fail_usage("the behaviour " + in_quotes(type.name) +
                 (type.make ? " has a name that is taken" : " has no `make`"));
    }
    source = with_type(files, source, type);
    registry.types.push_back({type.name, type.is_intent ? Drive::intent : Drive::force,
                              [&type](const ComponentDef& def, Component& made) {
                                made.has_memory = true;
                                made.behaviour = type.make(def.fields);
                              }});
  }
  registry.document = schema::expand(files, source);
  registry.schema = Schema::compile(files, registry.document);
  const Node definitions = registry.document["definitions"];
  registry.component =
      Schema::compile(files, definitions["component"].with_member(files, definitions));
  return registry;
}

}  // namespace sortie::scene
