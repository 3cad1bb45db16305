#include <fmt/core.h>

#include "formats/schema/references.hpp"
#include "formats/schema/shape.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

// The pattern by which a published schema takes these choices in any spelling.
std::string spelling_pattern(std::span<const Node> choices) {
  std::string words;
  for (const Node& choice : choices) {
    if (!choice.is_string()) continue;
    if (!words.empty()) words += '|';
    for (const char c : lower_case(choice.text())) {
      if (c >= 'a' && c <= 'z') {
        words += fmt::format("[{}{}]_*", c, static_cast<char>(c - 'a' + 'A'));
      } else if (c != '_') {
        words += fmt::format("{}_*", c);
      }
    }
  }
  return fmt::format("^_*(?:{})$", words);
}

// An enum, or else exactly the pattern of its other spellings. It gives the same verdict when it is
// read as one loose choice, sooner and with a better message.
bool is_loose_choice(const Node& any_of) {
  const Node& exact = any_of.at(0);
  const Node& spelt = any_of.at(1);
  return any_of.children().size() == 2 && exact.children().size() == 1 && exact["enum"] &&
         spelt.children().size() == 2 && spelt["type"].text() == "string" &&
         spelt["pattern"].text() == spelling_pattern(exact["enum"].children());
}

Bounds bounds_of(const Node& schema, std::string_view min, std::string_view max) {
  return {schema[min].number(Bounds().min), schema[max].number(Bounds().max)};
}

std::vector<std::string_view> texts_of(const Node& list) {
  std::vector<std::string_view> texts;
  for (const Node& item : list.children()) texts.push_back(item.text());
  return texts;
}

Types types_named(const Node& type) {
  if (!type) return kAnyType;
  Types types = 0;
  for (const Node& name : type.is_list() ? type.children() : std::span(&type, 1)) {
    if (const auto index = name.index_among(kTypeNames)) types |= 1 << *index;
  }
  return types;
}

/// Works from a queue, so a long chain of references cannot overflow the stack.
class ShapeCompiler {
 public:
  explicit ShapeCompiler(References& references) : references_(references) {}

  std::deque<Shape> compile(const Node& root) {
    shape_of(root);
    for (std::size_t next = 0; next < schemas_.size(); ++next) fill(shapes_[next], *schemas_[next]);
    return std::move(shapes_);
  }

 private:
  const Shape* shape_of(const Node& schema) {
    if (!schema) return nullptr;
    const Shape*& shape = compiled_[&schema];
    if (shape == nullptr) {
      shape = &shapes_.emplace_back();
      schemas_.push_back(&schema);
    }
    return shape;
  }

  std::vector<const Shape*> shapes_of(const Node& list) {
    std::vector<const Shape*> shapes;
    for (const Node& item : list.children()) shapes.push_back(shape_of(item));
    return shapes;
  }

  void fill(Shape& shape, const Node& schema) {
    shape.where = schema.span();
    if (schema["$ref"]) {
      shape.where = schema["$ref"].span();
      shape.reference = shape_of(references_.follow(schema));
      return;
    }
    shape.types = schema.boolean(true) ? types_named(schema["type"]) : 0;
    shape.expected = schema["x-expected"].text();
    shape.hidden = schema["x-hidden"].boolean();
    fill_scalar(shape, schema);
    fill_list(shape, schema);
    fill_object(shape, schema);
    fill_combinations(shape, schema);
  }

  static void fill_scalar(Shape& shape, const Node& schema) {
    if (schema["enum"]) shape.choices = schema["enum"].children();
    if (schema["const"]) shape.constant = &schema["const"];
    shape.range = bounds_of(schema, "minimum", "maximum");
    shape.exclusive_range = bounds_of(schema, "exclusiveMinimum", "exclusiveMaximum");
    shape.multiple_of = schema["multipleOf"].number();
    shape.length = bounds_of(schema, "minLength", "maxLength");
    if (const Node& pattern = schema["pattern"])
      shape.pattern.emplace(pattern.text(), pattern.span());
  }

  void fill_list(Shape& shape, const Node& schema) {
    const Node& items = schema["items"];
    if (items.is_list()) shape.leading_items = shapes_of(items);
    shape.other_items = shape_of(items.is_list() ? schema["additionalItems"] : items);
    shape.item_count = bounds_of(schema, "minItems", "maxItems");
    shape.contains = shape_of(schema["contains"]);
    shape.unique_items = schema["uniqueItems"].boolean();
  }

  void fill_object(Shape& shape, const Node& schema) {
    for (const Node& property : schema["properties"].children()) {
      shape.properties.push_back({property.key(), shape_of(property)});
      shape.property_named.emplace(property.key(), shape_of(property));
    }
    for (const Node& property : schema["patternProperties"].children()) {
      shape.patterned.push_back({Pattern(property.key(), property.key_span()), shape_of(property)});
      shape.patterned.back().takes_anything = property.is_object() && property.children().empty();
    }
    for (const Node& dependency : schema["dependencies"].children()) {
      shape.dependencies.push_back(
          dependency.is_list() ? Shape::Dependency{dependency.key(), texts_of(dependency)}
                               : Shape::Dependency{dependency.key(), {}, shape_of(dependency)});
    }
    shape.other_members = shape_of(schema["additionalProperties"]);
    shape.key_shape = shape_of(schema["propertyNames"]);
    shape.required = texts_of(schema["required"]);
    shape.member_count = bounds_of(schema, "minProperties", "maxProperties");
  }

  void fill_combinations(Shape& shape, const Node& schema) {
    if (!shape.choices && is_loose_choice(schema["anyOf"])) {
      shape.choices = schema["anyOf"].at(0)["enum"].children();
      shape.loose_spelling = true;
    } else {
      shape.any_of = shapes_of(schema["anyOf"]);
    }
    shape.all_of = shapes_of(schema["allOf"]);
    shape.one_of = shapes_of(schema["oneOf"]);
    shape.negated = shape_of(schema["not"]);
    shape.condition = shape_of(schema["if"]);
    shape.then = shape_of(schema["then"]);
    shape.otherwise = shape_of(schema["else"]);
    shape.combines = !shape.all_of.empty() || !shape.any_of.empty() || !shape.one_of.empty() ||
                     shape.negated != nullptr || shape.condition != nullptr;
  }

  References& references_;
  std::deque<Shape> shapes_;
  std::vector<const Node*> schemas_;  ///< What each of `shapes_` is made from.
  std::unordered_map<const Node*, const Shape*> compiled_;
};

}  // namespace

std::deque<Shape> compile_shapes(Files& files, const Node& root) {
  References references(&files);
  return ShapeCompiler(references).compile(references.add(root));
}

std::deque<Shape> compile_built_in_shapes(std::string_view reference) {
  References references(nullptr);
  return ShapeCompiler(references).compile(references.built_in(reference));
}

}  // namespace sortie::schema
