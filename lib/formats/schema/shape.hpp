#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/schema/link.hpp"
#include "formats/schema/strings/pattern.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "formats/source/text_map.hpp"

namespace sortie {
struct SchemaOptions;
}  // namespace sortie

namespace sortie::schema {

/// A set of JSON types: bit N is `kTypeNames[N]`.
using Types = std::uint8_t;
inline constexpr std::array<std::string_view, 7> kTypeNames{
    "null", "boolean", "integer", "number", "string", "array", "object"};
inline constexpr Types kInteger = 1 << 2;
inline constexpr Types kNumber = 1 << 3;
inline constexpr Types kAnyType = 0x7f;

inline Types type_bit(Node::Type type) {
  static constexpr std::array<Types, 7> kByNodeType{0,      1 << 0, 1 << 1, kNumber,
                                                    1 << 4, 1 << 5, 1 << 6};
  return kByNodeType[static_cast<int>(type)];
}

inline Types types_of(const Node& value) {
  return value.is_integer() ? kNumber | kInteger : type_bit(value.type());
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
    bool takes_anything = false;  ///< The pattern's schema is empty.
  };
  struct Dependency {
    std::string_view key;
    std::vector<std::string_view> needs;
    const Shape* shape = nullptr;
  };

  /// The `$dynamicAnchor`s of a resource, by name.
  using Anchors = std::map<std::string_view, const Shape*>;

  Span where;
  const Shape* reference = nullptr;  ///< If set, no keyword that tests the value counts.
  /// Set if the outermost anchor of this name, among the resources entered, replaces `reference`.
  std::optional<std::string_view> dynamic_anchor;
  std::shared_ptr<const Anchors> anchors;  ///< The anchors of the shape's resource, if any.
  std::vector<LinkMark> marks;
  /// Set by `anchors`, `marks` or an `unevaluated` keyword. Other shapes take a faster path.
  bool needs_context = false;
  /// A property with few choices, such as a union's `type`. One look at it rules most branches out.
  Keyed tag{};
  /// The shape is an `if` with a `tag`, a `then` and no more: one branch of a union.
  bool is_tagged_branch = false;
  /// This shape or the one that it refers to, if that tests a number by type and range alone.
  const Shape* plain = nullptr;
  bool is_literal = false;  ///< The schema was written as `true` or `false`.
  bool is_point = false;    ///< The schema refers to the built-in definition of a point.

  Types types = kAnyType;     ///< None at all is the schema `false`.
  std::string_view expected;  ///< `x-expected`: what is wanted, in words.
  bool hidden = false;        ///< `x-hidden`: a key that is tolerated, and never suggested.

  std::optional<std::span<const Node>> choices;  ///< `enum`.
  bool loose_spelling = false;                   ///< Choices ignore case and underscores.
  const Node* constant = nullptr;

  Bounds range;
  Bounds exclusive_range;
  double multiple_of = 0;

  Bounds length;
  std::optional<Pattern> pattern;
  const StringFormat* format = nullptr;
  bool asserts_format = false;  ///< A string that breaks `format` is an error, and not a warning.

  Bounds item_count;
  std::vector<const Shape*> leading_items;
  const Shape* other_items = nullptr;
  const Shape* contains = nullptr;
  Bounds contains_count{.min = 1};
  bool contains_evaluates = false;  ///< The items that fit it are not left to `unevaluated_items`.
  const Shape* unevaluated_items = nullptr;
  bool unique_items = false;

  Bounds member_count;
  std::vector<Keyed> properties;
  TextMap<const Shape*> property_named;
  std::vector<Patterned> patterned;
  const Shape* other_members = nullptr;
  const Shape* unevaluated_members = nullptr;
  const Shape* key_shape = nullptr;
  std::vector<std::string_view> required;
  std::vector<Dependency> dependencies;

  bool combines = false;  ///< At least one of the keywords below is given.
  std::vector<const Shape*> all_of, any_of, one_of;
  const Shape* negated = nullptr;
  const Shape* condition = nullptr;
  const Shape* then = nullptr;
  const Shape* otherwise = nullptr;
};

/// A shape that applies to the same value as another does.
struct Applied {
  const Shape* shape;
  bool always;  ///< The shape applies whichever branch is taken.
};

/// `starts`, each followed by all that it applies to its own value, through references and every
/// branch. It goes no further at a shape for which `is_passed_over` is true.
std::vector<Applied> shapes_in_place(std::span<const Applied> starts,
                                     bool (*is_passed_over)(const Shape&) = nullptr);

/// Compiles `root` and all that it refers to. The first shape is the root's.
std::deque<Shape> compile_shapes(Files& files, const Node& root, const SchemaOptions& options);
std::deque<Shape> compile_built_in_shapes(std::string_view reference);

/// Reports each mistake in `values` once. If `links` is given, marked values are added to it.
bool check_shape(const Shape& shape, std::span<const Node> values, Diagnostics& diagnostics,
                 std::vector<Link>* links);

/// The verdict of `check_shape`, with no report.
bool fits_shape(const Shape& shape, const Node& value);

}  // namespace sortie::schema
