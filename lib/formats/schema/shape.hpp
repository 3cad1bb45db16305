#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/schema/pattern.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"

namespace sortie::schema {

/// A set of JSON types: bit N is `kTypeNames[N]`.
using Types = std::uint8_t;
inline constexpr std::array<std::string_view, 7> kTypeNames{
    "null", "boolean", "integer", "number", "string", "array", "object"};
inline constexpr Types kInteger = 1 << 2;
inline constexpr Types kNumber = 1 << 3;
inline constexpr Types kAnyType = 0x7f;

inline Types types_of(const Node& value) {
  constexpr std::array<Types, 7> kByNodeType{0, 1 << 0, 1 << 1, kNumber, 1 << 4, 1 << 5, 1 << 6};
  return value.is_integer() ? kNumber | kInteger : kByNodeType[static_cast<int>(value.type())];
}

struct Bounds {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

/// One compiled (sub)schema. A null pointer is a keyword that was not given.
struct Shape {
  struct Keyed {
    std::string_view key;
    const Shape* shape;
  };
  struct Patterned {
    Pattern pattern;
    const Shape* shape;
    bool takes_anything = false;  ///< Its schema is empty.
  };
  struct Dependency {
    std::string_view key;
    std::vector<std::string_view> needs;
    const Shape* shape = nullptr;
  };

  Span where;
  const Shape* reference = nullptr;  ///< If set, nothing else counts.
  Types types = kAnyType;            ///< None at all is the schema `false`.
  std::string_view expected;         ///< `x-expected`: what is wanted, in words.
  bool hidden = false;               ///< `x-hidden`: a key that is tolerated, and never suggested.

  std::optional<std::span<const Node>> choices;  ///< `enum`.
  bool loose_spelling = false;                   ///< Choices ignore case and underscores.
  const Node* constant = nullptr;

  Bounds range;
  Bounds exclusive_range;
  double multiple_of = 0;

  Bounds length;
  std::optional<Pattern> pattern;

  Bounds item_count;
  std::vector<const Shape*> leading_items;
  const Shape* other_items = nullptr;
  const Shape* contains = nullptr;
  bool unique_items = false;

  Bounds member_count;
  std::vector<Keyed> properties;
  std::unordered_map<std::string_view, const Shape*> property_named;
  std::vector<Patterned> patterned;
  const Shape* other_members = nullptr;
  const Shape* key_shape = nullptr;
  std::vector<std::string_view> required;
  std::vector<Dependency> dependencies;

  bool combines = false;  ///< One of those below is given.
  std::vector<const Shape*> all_of, any_of, one_of;
  const Shape* negated = nullptr;
  const Shape* condition = nullptr;
  const Shape* then = nullptr;
  const Shape* otherwise = nullptr;
};

/// Compiles `root` and all that it refers to. The first shape is the root's.
std::deque<Shape> compile_shapes(Files& files, const Node& root);
std::deque<Shape> compile_built_in_shapes(std::string_view reference);

bool check_shape(const Shape& shape, const Node& value, Diagnostics& diagnostics);

}  // namespace sortie::schema
