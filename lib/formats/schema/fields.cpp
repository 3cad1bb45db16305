#include "formats/schema/fields.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace sortie {
namespace {

using schema::Applied;
using schema::Shape;

bool describes_nothing(const Shape& shape) { return shape.hidden || shape.is_literal; }

bool is_false(const Shape* shape) { return shape != nullptr && shape->types == 0; }

bool names_type(const Shape& shape, Node::Type type) {
  const schema::Types wanted =
      type == Node::Type::number ? schema::kNumber | schema::kInteger : schema::type_bit(type);
  const auto is_of_type = [&](const Node& choice) { return choice.type() == type; };
  return (shape.types != schema::kAnyType && (shape.types & wanted) != 0) ||
         (shape.constant != nullptr && is_of_type(*shape.constant)) ||
         (shape.choices && std::ranges::any_of(*shape.choices, is_of_type));
}

bool has_keywords_for(const Shape& shape, Node::Type type) {
  const auto is_given = [](schema::Bounds bounds) {
    return std::isfinite(bounds.min) || std::isfinite(bounds.max);
  };
  switch (type) {
    case Node::Type::number:
      return is_given(shape.range) || is_given(shape.exclusive_range) || shape.multiple_of != 0;
    case Node::Type::string:
      return is_given(shape.length) || shape.pattern || shape.format != nullptr;
    case Node::Type::list:
      return is_given(shape.item_count) || shape.other_items != nullptr ||
             !shape.leading_items.empty() || shape.contains != nullptr || shape.unique_items;
    case Node::Type::object:
      return !shape.properties.empty() || !shape.patterned.empty() || !shape.required.empty() ||
             shape.other_members != nullptr;
    default:
      return false;
  }
}

}  // namespace

SchemaFields::SchemaFields(std::vector<Applied> starts, bool is_built_in, bool is_open)
    : starts_(std::move(starts)),
      parts_(schema::shapes_in_place(starts_, is_built_in ? describes_nothing : nullptr)),
      is_built_in_(is_built_in),
      is_open_(is_open && !is_built_in) {}

SchemaFields::SchemaFields(std::string_view reference)
    : SchemaFields({{&Schema::built_in(reference).root(), true}}, true, false) {}

SchemaFields::SchemaFields(const Schema& schema)
    : SchemaFields({{&schema.root(), true}}, false, true) {}

SchemaFields SchemaFields::member(std::string_view key) const {
  std::vector<Applied> inner;
  for (const auto& [shape, always] : parts_) {
    const std::size_t before = inner.size();
    if (const Shape* const* named = shape->property_named.find(key)) {
      inner.push_back({*named, always});
    }
    for (const Shape::Patterned& each : shape->patterned) {
      if (!is_built_in_ && each.pattern.is_found_in(key, {})) inner.push_back({each.shape, always});
    }
    if (inner.size() == before && shape->other_members != nullptr) {
      inner.push_back({shape->other_members, always});
    }
  }
  if (inner.empty()) {
    for (const auto& [shape, always] : parts_)
      inner.push_back({shape->unevaluated_members, always});
  }
  const auto rules_out = [](const Applied& each) { return each.always && is_false(each.shape); };
  if (!is_built_in_ && std::ranges::any_of(inner, rules_out)) return {{}, false, false};
  return {std::move(inner), is_built_in_, true};
}

SchemaFields SchemaFields::item() const {
  std::vector<Applied> inner;
  for (const auto& [shape, always] : parts_) {
    for (const Shape* leading : shape->leading_items) inner.push_back({leading, false});
    inner.push_back({shape->contains, false});
    inner.push_back({shape->other_items, always && shape->leading_items.empty()});
  }
  return {std::move(inner), is_built_in_, takes(Node::Type::list)};
}

bool SchemaFields::takes(Node::Type type) const {
  const bool is_untyped = !is_built_in_ && std::ranges::all_of(parts_, [](const Applied& part) {
    return part.shape->types == schema::kAnyType;
  });
  return std::ranges::any_of(parts_, [&](const Applied& part) {
    return names_type(*part.shape, type) || (is_untyped && has_keywords_for(*part.shape, type));
  });
}

bool SchemaFields::is_point() const {
  return std::ranges::any_of(parts_, [](const Applied& part) { return part.shape->is_point; });
}

bool SchemaFields::takes_expression() const {
  return is_built_in_ && std::ranges::any_of(parts_, [](const Applied& part) {
           return names_type(*part.shape, Node::Type::string) &&
                  has_keywords_for(*part.shape, Node::Type::number);
         });
}

bool SchemaFields::fits(const Node& value) const {
  return std::ranges::all_of(starts_, [&](const Applied& start) {
    return !start.always || start.shape == nullptr || schema::fits_shape(*start.shape, value);
  });
}

std::vector<std::string> SchemaFields::keys() const {
  std::vector<std::string> keys;
  std::set<std::string_view> seen;
  for (const Applied& part : parts_) {
    for (const Shape::Keyed& property : part.shape->properties) {
      if (!property.key.starts_with('$') && seen.insert(property.key).second)
        keys.emplace_back(property.key);
    }
  }
  return keys;
}

std::vector<std::string> SchemaFields::required_keys() const {
  std::vector<std::string> keys;
  std::set<std::string_view> seen;
  for (const Applied& part : parts_) {
    for (const std::string_view key : part.shape->required) {
      if (part.always && seen.insert(key).second) keys.emplace_back(key);
    }
  }
  return keys;
}

bool SchemaFields::names(std::string_view key) const {
  return std::ranges::any_of(parts_, [&](const Applied& part) {
    return part.shape->property_named.contains(key) ||
           std::ranges::count(part.shape->required, key) > 0;
  });
}

}  // namespace sortie
