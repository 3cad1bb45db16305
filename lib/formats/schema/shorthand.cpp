#include "formats/schema/shorthand.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "formats/schema/values.hpp"

namespace sortie::schema {
namespace {

using Nodes = std::vector<Node>;

Nodes children_of(const Node& node) { return {node.children().begin(), node.children().end()}; }

bool has_key(const Nodes& members, std::string_view key) {
  return std::any_of(members.begin(), members.end(),
                     [&](const Node& each) { return each.key() == key; });
}

class Expander {
 public:
  Expander(Files& files, const Node& root) : files_(files), root_(root), where_(root.span()) {}

  Node expanded() {
    Nodes definitions = children_of(root_["definitions"]);
    for (const Node& base : root_["definitions"].children()) {
      if (base["x-variants"]) expand_union(base, definitions);
    }
    if (definitions.empty()) return rewritten(root_);
    return rewritten(
        root_.with_member(files_, root_["definitions"].with_children(files_, definitions)));
  }

 private:
  Node text(const std::string& value) {
    return Node::make_string(keep_text(files_, value), where_);
  }
  Node list(const Nodes& items) { return Node::make_list(files_, items, where_); }
  Node object(const Nodes& members) { return Node::make_object(files_, members, where_); }
  Node reference(const std::string& path) {
    return object({text("#/definitions/" + path).with_key("$ref")});
  }

  [[nodiscard]] Nodes variants_of(std::string_view base) const {
    Nodes variants = children_of(root_["definitions"]);
    std::erase_if(variants, [&](const Node& each) { return each["x-variant-of"].text() != base; });
    return variants;
  }

  void expand_union(const Node& base, Nodes& definitions) {
    const Node& options = base["x-variants"];
    const auto definition = [&](std::string_view name) -> Node& {
      return *std::find_if(definitions.begin(), definitions.end(),
                           [&](const Node& each) { return each.key() == name; });
    };
    const Nodes variants = variants_of(base.key());
    Nodes names;
    Nodes branches = children_of(base["allOf"]);
    for (const Node& variant : variants) {
      const std::string key(variant.key());
      names.push_back(text(key.substr(0, key.size() - options["suffix"].text().size())));
      const Node type = object({list({names.back()}).with_key("x-choice")}).with_key("type");
      const Node test = object(
          {object({type}).with_key("properties"), list({text("type")}).with_key("required")});
      branches.push_back(object({test.with_key("if"), reference(key).with_key("then")}));
      definition(key) = completed(variant, options, variants);
    }
    definition(base.key()) = base.with_member(files_, list(branches).with_key("allOf"));
    Node& choice = definition(options["names"].text());
    for (const Node& extra : choice["x-choice"].children()) names.push_back(extra);
    choice = choice.with_member(files_, list(names).with_key("x-choice"));
  }

  Node completed(const Node& variant, const Node& options, const Nodes& all) {
    Nodes fields = children_of(options["shared"]);
    // A variant takes the same free keys as the file does.
    const Nodes open_keys = children_of(root_["patternProperties"]);
    for (const Node& own : variant["properties"].children()) fields.push_back(own);
    for (const Node& other : options["others"] ? std::span(all) : std::span<const Node>()) {
      for (const Node& field : other["properties"].children()) {
        if (!has_key(fields, field.key()))
          fields.push_back(options["others"].with_key(field.key()));
      }
    }
    Nodes members = children_of(variant.with_member(files_, object(fields).with_key("properties")));
    members.insert(
        members.end(),
        {text("object").with_key("type"), object(open_keys).with_key("patternProperties"),
         Node::make_boolean(false, where_).with_key("additionalProperties")});
    return variant.with_children(files_, members);
  }

  /// Editors complete from the enum, and the pattern makes any validator as lenient as sortie.
  Node choice_forms(const Node& values) {
    const Node pattern = text(spelling_pattern(values.children()));
    return list({object({values.with_key("enum")}),
                 object({text("string").with_key("type"), pattern.with_key("pattern")})});
  }

  Node with_fields_of(std::string_view base, const Node& properties) {
    Nodes fields = children_of(properties);
    const auto add = [&](const Node& variant, const Node& source) {
      for (const Node& field : source.children()) {
        const std::string key(field.key());
        if (key == "type" || key == "name" || key == "comment" || has_key(fields, key)) continue;
        fields.push_back(
            reference(std::string(variant.key()) + "/properties/" + key).with_key(field.key()));
      }
    };
    const Nodes variants = variants_of(base);
    add(variants.front(), root_["definitions"][base]["x-variants"]["shared"]);
    for (const Node& variant : variants) add(variant, variant["properties"]);
    return properties.with_children(files_, fields);
  }

  /// Shares whatever holds no shorthand, which is nearly all.
  Node rewritten(const Node& node) {
    Nodes children;
    bool differs = false;
    for (const Node& child : node.children()) {
      const std::string_view key = child.key();
      const bool is_dropped = key == "x-variants" || key == "x-variant-of" || key == "x-fields-of";
      const Node next = child.children().empty() && key != "x-choice" ? child
                        : is_dropped                                  ? child
                        : key == "x-choice" ? choice_forms(child).with_key("anyOf")
                        : key == "properties" && node["x-fields-of"]
                            ? with_fields_of(node["x-fields-of"].text(), child)
                            : rewritten(child);
      if (!differs && (is_dropped || next.children().data() != child.children().data())) {
        differs = true;
        children.assign(node.children().data(), &child);
      }
      if (differs && !is_dropped) children.push_back(next);
    }
    return differs ? node.with_children(files_, children) : node;
  }

  Files& files_;
  const Node& root_;
  Span where_;
};

}  // namespace

Node expand(Files& files, const Node& written) { return Expander(files, written).expanded(); }

}  // namespace sortie::schema
