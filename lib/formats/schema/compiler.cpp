#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "formats/schema/lookup/dialect.hpp"
#include "formats/schema/lookup/references.hpp"
#include "formats/schema/lookup/uri.hpp"
#include "formats/schema/schema.hpp"
#include "formats/schema/shape.hpp"
#include "formats/schema/values.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

// An enum, or else exactly the pattern of its other spellings. It gives the same verdict when it is
// read as one loose choice, sooner and with a better message.
bool is_loose_choice(const Node& any_of) {
  const Node& exact = any_of.at(0);
  const Node& spelt = any_of.at(1);
  return any_of.children().size() == 2 && exact.children().size() == 1 && exact["enum"] &&
         spelt.children().size() == 2 && spelt["type"].text() == "string" &&
         spelt["pattern"].text() == spelling_pattern(exact["enum"].children());
}

/// A schema's keywords, as its dialect reads them.
struct Keywords {
  const Node& schema;
  const Dialect& dialect;

  const Node& operator[](std::string_view name) const { return dialect.keyword(schema, name); }
};

Bounds bounds_of(const Keywords& schema, std::string_view min, std::string_view max) {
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

// Past a few references, which is as far as generators put a definition.
const Shape& referred_by(const Shape& start) {
  const Shape* shape = &start;
  for (int hops = 0; hops < 4 && shape->reference != nullptr && !shape->dynamic_anchor; ++hops) {
    shape = shape->reference;
  }
  return *shape;
}

Shape::Keyed tag_of(const Shape& shape) {
  constexpr std::size_t kFewChoices = 4;
  for (const Shape::Keyed& property : referred_by(shape).properties) {
    const Shape& value = referred_by(*property.shape);
    if (value.constant != nullptr || (value.choices && value.choices->size() <= kFewChoices)) {
      return {property.key, &value};
    }
  }
  return {};
}

const Shape* plain_shape_of(const Shape& start) {
  const Shape& end = referred_by(start);
  for (const Shape* shape = &start; !shape->needs_context; shape = shape->reference) {
    if (shape != &end) continue;
    const bool asks_more = end.reference != nullptr || end.combines || end.choices ||
                           end.constant != nullptr || end.multiple_of != 0;
    return asks_more ? nullptr : &end;
  }
  return nullptr;
}

/// Works from a queue, so a long chain of references cannot overflow the stack.
class ShapeCompiler {
 public:
  ShapeCompiler(References& references, const SchemaOptions& options)
      : references_(references), options_(options) {}

  std::deque<Shape> compile(const Node& root) {
    shape_of(root);
    for (std::size_t next = 0; next < shapes_.size(); ++next) {
      if (schemas_[next] != nullptr) fill(shapes_[next], *schemas_[next]);
    }
    for (Shape& shape : shapes_) shape.tag = tag_of(shape);
    for (Shape& shape : shapes_) {
      shape.plain = plain_shape_of(shape);
      shape.is_tagged_branch = shape.is_tagged_branch && shape.condition->tag.shape != nullptr;
    }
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

  void warn(const DiagnosticCode& code, Span where, std::string message, std::string hint) const {
    if (options_.warnings == nullptr) return;
    options_.warnings->report(code, where, std::move(message), std::move(hint));
  }

  void fill(Shape& shape, const Node& node) {
    const Resource& resource = references_.resource_of(node);
    const Keywords schema{node, resource.dialect};
    shape.where = node.span();
    shape.is_literal = node.is_boolean();
    shape.hidden = schema["x-hidden"].boolean();
    shape.anchors = anchors_of(resource);
    fill_marks(shape, schema);
    Diagnostics* const warnings = resource.is_built_in ? nullptr : options_.warnings;
    if (warnings != nullptr) warn_of_misspelt_keywords(node, *warnings);
    if (schema["$ref"] && !resource.dialect.is_modern()) {
      refer(shape, node, "$ref");
      if (warnings != nullptr)
        warn_of_keywords_beside_ref(node, references_.follow(node), *warnings);
    } else {
      shape.types = node.boolean(true) ? types_named(schema["type"]) : 0;
      shape.expected = schema["x-expected"].text();
      fill_scalar(shape, schema);
      fill_list(shape, schema);
      fill_object(shape, schema);
      fill_combinations(shape, schema);
      if (resource.dialect.is_modern()) fill_modern(shape, schema);
    }
    shape.needs_context = shape.anchors || !shape.marks.empty() ||
                          shape.unevaluated_items != nullptr ||
                          shape.unevaluated_members != nullptr;
  }

  void refer(Shape& shape, const Node& schema, std::string_view keyword) {
    const Node& target = references_.follow(schema, keyword);
    const Resource& resource = references_.resource_of(target);
    shape.where = schema[keyword].span();
    shape.reference = shape_of(target);
    shape.is_point = resource.is_built_in && target.key() == "point";
    if (keyword == "$ref") return;
    // It is dynamic only if it first leads to a dynamic anchor of the name that it gives.
    const auto anchor = resource.dynamic_anchors.find(fragment_of(schema[keyword].text()));
    if (anchor != resource.dynamic_anchors.end() && anchor->second == &target) {
      shape.dynamic_anchor = anchor->first;
    }
  }

  std::shared_ptr<const Shape::Anchors> anchors_of(const Resource& resource) {
    if (resource.dynamic_anchors.empty()) return nullptr;
    std::shared_ptr<Shape::Anchors>& anchors = anchors_[&resource];
    if (!anchors) {
      anchors = std::make_shared<Shape::Anchors>();
      for (const auto& [name, schema] : resource.dynamic_anchors)
        anchors->emplace(name, shape_of(*schema));
    }
    return anchors;
  }

  void fill_marks(Shape& shape, const Keywords& schema) const {
    using Role = LinkMark::Role;
    for (const auto& [name, role] : {std::pair("x-id", Role::id), std::pair("x-ref", Role::use),
                                     std::pair("x-file", Role::file)}) {
      const Node& mark = schema[name];
      if (!mark) continue;
      if (role == Role::file ? !mark.is_boolean() : mark.text().empty()) {
        warn(code::kIgnoredKeyword, mark.span(),
             fmt::format("{} cannot be {}, and marks nothing", name, describe(mark)),
             role == Role::file ? "write true" : R"(name a kind of thing, such as "unit")");
      } else if (schema["type"].text() == "object" || schema["properties"]) {
        warn(code::kIgnoredKeyword, mark.key_span(),
             fmt::format("{} marks nothing on an object", name),
             R"(put it on the property that holds the value, or in "propertyNames")");
      } else if (mark.boolean(true)) {
        shape.marks.push_back({role, mark.text()});
      }
    }
  }

  void fill_modern(Shape& shape, const Keywords& schema) {
    const auto members = schema.schema.children();
    const bool has_others = std::ranges::any_of(members, [](const Node& keyword) {
      return !keyword.key().starts_with('$') &&
             (can_refuse(keyword.key()) || keyword.key() == "format");
    });
    const bool has_two = schema["$ref"] && (schema["$dynamicRef"] || schema["$recursiveRef"]);
    for (const char* keyword : {"$ref", "$dynamicRef", "$recursiveRef"}) {
      if (!schema[keyword]) continue;
      if (!has_others && !has_two) return refer(shape, schema.schema, keyword);
      Shape& part = shapes_.emplace_back();
      schemas_.push_back(nullptr);
      refer(part, schema.schema, keyword);
      shape.all_of.insert(shape.all_of.begin(), &part);  // A base comes before what refines it.
      shape.combines = true;
    }
    // With nothing else to evaluate a key, it is `additionalProperties`, which is quicker.
    const Shape* unevaluated = shape_of(schema["unevaluatedProperties"]);
    if (shape.other_members == nullptr) {
      (shape.combines || !shape.dependencies.empty() ? shape.unevaluated_members
                                                     : shape.other_members) = unevaluated;
    }
    shape.unevaluated_items = shape_of(schema["unevaluatedItems"]);
  }

  void fill_scalar(Shape& shape, const Keywords& schema) const {
    if (schema["enum"]) shape.choices = schema["enum"].children();
    if (schema["const"]) shape.constant = &schema["const"];
    shape.range = bounds_of(schema, "minimum", "maximum");
    shape.exclusive_range = bounds_of(schema, "exclusiveMinimum", "exclusiveMaximum");
    // Draft 4 says with a boolean that `minimum` or `maximum` is exclusive.
    if (schema["exclusiveMinimum"].boolean()) shape.exclusive_range.min = shape.range.min;
    if (schema["exclusiveMaximum"].boolean()) shape.exclusive_range.max = shape.range.max;
    shape.format = string_format_named(schema["format"].text());
    shape.asserts_format = options_.checks_formats || schema.dialect.asserts_formats;
    shape.multiple_of = schema["multipleOf"].number();
    shape.length = bounds_of(schema, "minLength", "maxLength");
    if (const Node& pattern = schema["pattern"])
      shape.pattern.emplace(pattern.text(), pattern.span());
  }

  void fill_list(Shape& shape, const Keywords& schema) {
    const Node& items = schema["items"];
    const bool is_2020 = schema.dialect.draft == Draft::draft2020;
    shape.leading_items = shapes_of(items.is_list() ? items : schema["prefixItems"]);
    shape.other_items = shape_of(items.is_list() ? schema["additionalItems"] : items);
    if (const Node& old = schema["additionalItems"];
        old && is_2020 && !items && schema["prefixItems"]) {
      warn(code::kIgnoredKeyword, old.key_span(), R"(2020-12 has no "additionalItems")",
           R"(write "items")");
    }
    shape.contains_count = {schema["minContains"].number(1),
                            schema["maxContains"].number(Bounds().max)};
    shape.contains_evaluates = is_2020;
    shape.item_count = bounds_of(schema, "minItems", "maxItems");
    shape.contains = shape_of(schema["contains"]);
    shape.unique_items = schema["uniqueItems"].boolean();
  }

  void fill_object(Shape& shape, const Keywords& schema) {
    for (const Node& property : schema["properties"].children()) {
      shape.properties.push_back({property.key(), shape_of(property)});
      shape.property_named.add(property.key(), shape_of(property));
    }
    for (const Node& property : schema["patternProperties"].children()) {
      shape.patterned.push_back({Pattern(property.key(), property.key_span()), shape_of(property)});
      shape.patterned.back().takes_anything = property.is_object() && property.children().empty();
    }
    for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
      for (const Node& dependency : schema[keyword].children()) {
        shape.dependencies.push_back(
            dependency.is_list() ? Shape::Dependency{dependency.key(), texts_of(dependency)}
                                 : Shape::Dependency{dependency.key(), {}, shape_of(dependency)});
      }
    }
    shape.other_members = shape_of(schema["additionalProperties"]);
    shape.key_shape = shape_of(schema["propertyNames"]);
    shape.required = texts_of(schema["required"]);
    shape.member_count = bounds_of(schema, "minProperties", "maxProperties");
  }

  void fill_combinations(Shape& shape, const Keywords& schema) {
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
    shape.is_tagged_branch =
        shape.condition != nullptr && shape.then != nullptr && schema.schema.children().size() == 2;
    shape.combines = !shape.all_of.empty() || !shape.any_of.empty() || !shape.one_of.empty() ||
                     shape.negated != nullptr || shape.condition != nullptr;
  }

  References& references_;
  SchemaOptions options_;
  std::unordered_map<const Resource*, std::shared_ptr<Shape::Anchors>> anchors_;
  std::deque<Shape> shapes_;
  /// What each of `shapes_` is made from; null if it is filled already.
  std::vector<const Node*> schemas_;
  std::unordered_map<const Node*, const Shape*> compiled_;
};

}  // namespace

std::deque<Shape> compile_shapes(Files& files, const Node& root, const SchemaOptions& options) {
  References references(&files, options.catalog);
  return ShapeCompiler(references, options).compile(references.add(root, options.fragment));
}

std::deque<Shape> compile_built_in_shapes(std::string_view reference) {
  References references(nullptr);
  return ShapeCompiler(references, {}).compile(references.built_in(reference));
}

std::vector<Applied> shapes_in_place(std::span<const Applied> starts,
                                     bool (*is_passed_over)(const Shape&)) {
  std::vector<Applied> found;
  std::set<std::pair<const Shape*, bool>> seen;
  std::vector<Applied> waiting(starts.rbegin(), starts.rend());
  while (!waiting.empty()) {
    const Applied next = waiting.back();
    waiting.pop_back();
    if (next.shape == nullptr || !seen.emplace(next.shape, next.always).second) continue;
    const Shape& shape = *next.shape;
    if (is_passed_over != nullptr && is_passed_over(shape)) continue;
    found.push_back(next);
    const auto first = std::ssize(waiting);
    waiting.push_back({shape.reference, next.always});
    for (const Shape* part : shape.all_of) waiting.push_back({part, next.always});
    for (const Shape* branch : shape.any_of) waiting.push_back({branch, false});
    for (const Shape* branch : shape.one_of) waiting.push_back({branch, false});
    waiting.push_back({shape.then, false});
    waiting.push_back({shape.otherwise, false});
    for (const Shape::Dependency& each : shape.dependencies) waiting.push_back({each.shape, false});
    std::reverse(waiting.begin() + first, waiting.end());
  }
  return found;
}

}  // namespace sortie::schema
