#include "formats/schema/fields.hpp"

#include <algorithm>

#include "formats/schema/schema.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

bool names_type(std::string_view name, Node::Type type) {
  switch (type) {
    case Node::Type::boolean:
      return name == "boolean";
    case Node::Type::number:
      return name == "number" || name == "integer";
    case Node::Type::string:
      return name == "string";
    case Node::Type::list:
      return name == "array";
    case Node::Type::object:
      return name == "object";
    default:
      return name == "null";
  }
}

void add_once(std::vector<std::string>& keys, std::string_view key) {
  if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.emplace_back(key);
}

}  // namespace

SchemaFields::SchemaFields(std::string_view reference) { follow(reference, {{}, nullptr, true}); }

void SchemaFields::follow(std::string_view reference, Part from) {
  const std::size_t mark = std::min(reference.find('#'), reference.size());
  if (mark > 0) from.document = reference.substr(0, mark);
  from.schema = &built_in_schema_document(from.document);
  const std::vector<std::string_view> steps = split(reference.substr(mark), '/');
  for (std::size_t i = 1; i < steps.size(); ++i) from.schema = &(*from.schema)[steps[i]];
  is_point_ = is_point_ || reference.ends_with("/point");
  add(from);
}

void SchemaFields::add(Part part) {
  const Node& schema = *part.schema;
  if (!schema.is_object() || schema["x-hidden"]) return;
  if (const Node& reference = schema["$ref"]) return follow(reference.text(), part);
  schemas_.push_back(part);
  for (const Node& each : schema["allOf"].children()) add({part.document, &each, part.always});
  for (const char* key : {"anyOf", "oneOf"}) {
    for (const Node& branch : schema[key].children()) add({part.document, &branch, false});
  }
  for (const char* key : {"then", "else"}) add({part.document, &schema[key], false});
}

SchemaFields SchemaFields::member(std::string_view key) const {
  SchemaFields inner;
  for (const Part& part : schemas_) {
    const Node& named = (*part.schema)["properties"][key];
    inner.add({part.document, named ? &named : &(*part.schema)["additionalProperties"], true});
  }
  return inner;
}

SchemaFields SchemaFields::item() const {
  SchemaFields inner;
  for (const Part& part : schemas_) inner.add({part.document, &(*part.schema)["items"], true});
  return inner;
}

bool SchemaFields::takes(Node::Type type) const {
  return std::any_of(schemas_.begin(), schemas_.end(), [&](const Part& part) {
    const Node& schema = *part.schema;
    const auto names = schema["type"].children();
    const auto choices = schema["enum"].children();
    return names_type(schema["type"].text(), type) || schema["const"].type() == type ||
           std::any_of(names.begin(), names.end(),
                       [&](const Node& name) { return names_type(name.text(), type); }) ||
           std::any_of(choices.begin(), choices.end(),
                       [&](const Node& choice) { return choice.type() == type; });
  });
}

std::vector<std::string> SchemaFields::keys() const {
  std::vector<std::string> keys;
  for (const Part& part : schemas_) {
    for (const Node& property : (*part.schema)["properties"].children()) {
      if (!property.key().starts_with('$')) add_once(keys, property.key());
    }
  }
  return keys;
}

std::vector<std::string> SchemaFields::required_keys() const {
  std::vector<std::string> keys;
  for (const Part& part : schemas_) {
    if (!part.always) continue;
    for (const Node& key : (*part.schema)["required"].children()) add_once(keys, key.text());
  }
  return keys;
}

}  // namespace sortie
