#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/source/source.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie {

class Files;

/// A value that knows where it was written: from JSON, a CSV row or `--set`. It is a small,
/// immutable view of memory that a `Files` owns.
///
/// Reading never fails. A value that is missing or of another type gives the fallback, because the
/// schema pass has reported it already.
class Node {
 public:
  enum class Type : std::uint8_t { missing, null, boolean, number, string, list, object };

  constexpr Node() = default;
  static Node make_null(Span where) { return {Type::null, where, 0, {}}; }
  static Node make_boolean(bool value, Span where) {
    return {Type::boolean, where, 0, {.boolean = value}};
  }
  static Node make_number(double value, Span where) {
    return {Type::number, where, 0, {.number = value}};
  }
  /// `value` is not copied: it lies in a source, or comes from `keep_text`.
  static Node make_string(std::string_view value, Span where) {
    return {Type::string, where, value.size(), {.text = value.data()}};
  }
  static Node make_list(Files& files, std::span<const Node> items, Span where);
  /// Each member has been through `with_key`.
  static Node make_object(Files& files, std::span<const Node> members, Span where);

  /// This value as an object's member. `key` is not copied. `written` is where the key stands,
  /// under whatever name the user gave it; it counts only if it is in the value's own source.
  [[nodiscard]] Node with_key(std::string_view key, Span written = {}) const {
    if (written.source == nullptr || written.source != span_.source) written = span_;
    Node member = *this;
    member.key_ = key.data();
    member.key_size_ = static_cast<std::uint32_t>(key.size());
    member.key_begin_ = written.begin;
    member.key_end_ = written.end;
    return member;
  }
  /// A copy of this object with the member of that key replaced or added.
  [[nodiscard]] Node with_member(Files& files, const Node& member) const;
  /// A copy of this list or object that holds other children.
  [[nodiscard]] Node with_children(Files& files, std::span<const Node> children) const;

  [[nodiscard]] Type type() const { return static_cast<Type>(type_); }
  explicit operator bool() const { return type() != Type::missing; }
  [[nodiscard]] bool is_boolean() const { return type() == Type::boolean; }
  [[nodiscard]] bool is_number() const { return type() == Type::number; }
  [[nodiscard]] bool is_integer() const;
  [[nodiscard]] bool is_string() const { return type() == Type::string; }
  [[nodiscard]] bool is_list() const { return type() == Type::list; }
  [[nodiscard]] bool is_object() const { return type() == Type::object; }

  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] std::string_view key() const { return {key_, key_size_}; }
  [[nodiscard]] Span key_span() const { return {span_.source, key_begin_, key_end_}; }
  /// The key as the user spelt it, which a table's `rename` makes differ from `key`.
  [[nodiscard]] std::string_view key_as_written() const;

  /// A list's items or an object's members, in file order; empty for anything else.
  [[nodiscard]] std::span<const Node> children() const {
    return is_list() || is_object() ? std::span(value_.children, size_) : std::span<const Node>();
  }
  /// The member, or a missing node. Linear in the number of members.
  const Node& operator[](std::string_view key) const;
  /// The child, or a missing node.
  [[nodiscard]] const Node& at(std::size_t index) const;

  [[nodiscard]] bool boolean(bool fallback = false) const {
    return is_boolean() ? value_.boolean : fallback;
  }
  [[nodiscard]] double number(double fallback = 0) const {
    return is_number() ? value_.number : fallback;
  }
  /// Clamped to 2^53 either way.
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] std::string_view text(std::string_view fallback = {}) const {
    return is_string() ? std::string_view(value_.text, size_) : fallback;
  }
  /// `[x, y]`, `{"x": x, "y": y}` or `"(x, y)"`.
  [[nodiscard]] std::optional<Vec2d> as_point() const;
  [[nodiscard]] Vec2d point(Vec2d fallback = {}) const { return as_point().value_or(fallback); }

  /// An enum whose values count from 0 in the order of `names`. Case and underscores are ignored,
  /// and an integer is the value itself.
  template <class Enum>
  [[nodiscard]] Enum choice(std::span<const std::string_view> names, Enum fallback) const {
    const std::optional<std::size_t> index = index_among(names);
    return index ? static_cast<Enum>(*index) : fallback;
  }
  [[nodiscard]] std::optional<std::size_t> index_among(
      std::span<const std::string_view> names) const;

 private:
  union Value {
    double number;
    bool boolean;
    const char* text;
    const Node* children;
  };

  Node(Type type, Span where, std::size_t size, Value value)
      : span_(where),
        value_(value),
        key_begin_(where.begin),
        key_end_(where.end),
        size_(static_cast<std::uint32_t>(size)),
        type_(static_cast<std::uint32_t>(type)) {}

  Span span_;
  Value value_{};
  const char* key_ = nullptr;
  std::uint32_t key_size_ = 0;
  std::uint32_t key_begin_ = 0;
  std::uint32_t key_end_ = 0;
  std::uint32_t size_ : 29 = 0;
  std::uint32_t type_ : 3 = 0;
};

/// A copy of `text` that lives as long as `files`.
std::string_view keep_text(Files& files, std::string_view text);

/// Equal as JSON values: member order and number spelling do not matter.
bool same_value(const Node& a, const Node& b);

/// A value in a few words, for a message: `"fast"`, `3.5`, `a list`.
std::string describe(const Node& node);

/// Throws `Error` at the second of two members that have the same key.
void refuse_repeated_keys(std::span<const Node> members);

}  // namespace sortie
