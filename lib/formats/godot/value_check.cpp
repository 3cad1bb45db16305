#include "formats/godot/value_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/godot/scanner.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

/// How many numbers a type of Godot 3 or 4 is made from, or 0 if the type is of another sort.
int numbers_in_godot_type(std::string_view type) {
  constexpr std::array<std::pair<std::string_view, int>, 21> kTypes{
      {{"Vector2", 2},    {"Color", 4},   {"Vector2i", 2},    {"Vector3", 3},
       {"Vector3i", 3},   {"Vector4", 4}, {"Vector4i", 4},    {"Rect2", 4},
       {"Rect2i", 4},     {"Plane", 4},   {"Quat", 4},        {"Quaternion", 4},
       {"AABB", 6},       {"Rect3", 6},   {"Transform2D", 6}, {"Matrix32", 6},
       {"Basis", 9},      {"Matrix3", 9}, {"Transform", 12},  {"Transform3D", 12},
       {"Projection", 16}}};
  const auto* found = std::ranges::find(kTypes, type, [](const auto& each) { return each.first; });
  return found == kTypes.end() ? 0 : found->second;
}

bool is_godot_number(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  if (word.empty()) return false;
  if (word[0] < '0' || word[0] > '9') return word == "inf" || word == "inf_neg" || word == "nan";
  return std::ranges::all_of(word, [](char c) {
    return (c >= '0' && c <= '9') || c == '.' || c == 'e' || c == 'E' || c == '-' || c == '+';
  });
}

/// `GodotScanner::value` has passed the text already, which bounds the nesting.
class GodotValueChecker {
 public:
  GodotValueChecker(Span whole, const GodotValueVisitor* visit) : in_(whole), visit_(visit) {}

  void check_value() {
    in_.skip_space();
    const std::size_t begin = in_.at();
    if (in_.take('[')) return check_items(']', false);
    if (in_.take('{')) return check_items('}', true);
    const bool is_name = !is_json() && (in_.take('&') || in_.take('@'));
    if (in_.peek() == '"') {
      in_.string();
      if (!is_json()) (*visit_)({}, in_.since(begin));
      return;
    }
    const bool is_color = !is_json() && in_.take('#');
    const Span word = in_.word();
    const std::string_view text = word.text();
    if (text.empty() || is_name) in_.fail_here("a value");
    if (text == "true" || text == "false" || text == "null") return;
    if (is_godot_number(text) && (!is_json() || parse_number(text))) return;
    if (is_json()) fail(code::kSyntax, word, "expected a value");
    if (!is_color && text != "nil") check_constructed(word);
  }

 private:
  [[nodiscard]] bool is_json() const { return visit_ == nullptr; }

  void check_items(char close, bool has_keys) {
    while (!in_.take(close)) {
      if (has_keys) {
        if (is_json() && in_.peek() != '"') in_.fail_here("a key");
        check_value();
        in_.expect(':');
      }
      check_value();
      if (in_.take(close)) return;
      if (!in_.take(',')) in_.fail_here(fmt::format("a comma or \"{}\"", close));
    }
  }

  /// With the scanner just past the opening bracket.
  std::int64_t count_numbers() {
    if (in_.take(')')) return 0;
    for (std::int64_t count = 1;; ++count) {
      in_.skip_space();
      const Span word = in_.word();
      if (word.begin == word.end) in_.fail_here("a number");
      if (!is_godot_number(word.text())) fail(code::kSyntax, word, "expected a number");
      if (in_.take(',')) continue;
      in_.expect(')');
      return count;
    }
  }

  /// The `[int]` of `Array[int]`. A type that a script defines is a reference to that script.
  void check_element_types() {
    for (bool has_more = true; has_more; has_more = in_.take(',')) {
      in_.skip_space();
      const Span type = in_.word();
      if (type.text().ends_with("Resource") && in_.peek() == '(') check_constructed(type);
    }
    in_.expect(']');
  }

  void check_constructed(Span word) {
    const std::string_view type = word.text();
    const int size = numbers_in_godot_type(type);
    const bool is_reference =
        type == "ExtResource" || type == "SubResource" || type == "Resource" || type == "NodePath";
    const bool is_typed = type == "Array" || type == "Dictionary";
    const bool is_packed = !is_typed && type.ends_with("Array");
    if (size == 0 && !is_reference && !is_typed && !is_packed && type != "Object" &&
        type != "RID" && type != "Callable" && type != "Signal") {
      fail(code::kSyntax, word, fmt::format("{} is no value that Godot can read", in_quotes(type)),
           "a saved file holds plain values, and no expression or constant");
    }
    if (is_typed && in_.take('[')) check_element_types();
    in_.expect('(');
    in_.skip_space();
    if (type == "Object") {
      in_.word();
      in_.take(',');
      check_items(')', true);
    } else if (is_reference) {
      in_.value();
      if (in_.take(',')) in_.value();  // A `Resource` may give a uid and a path.
      in_.expect(')');
      (*visit_)(type, in_.since(word.begin));
    } else if (size == 0 && (!is_packed || in_.peek() == '"')) {
      check_items(')', false);
    } else if (const std::int64_t count = count_numbers(); size > 0 && count != size) {
      fail(code::kSyntax, in_.since(word.begin),
           fmt::format("{} takes {} numbers, not {}", type, size, count));
    }
  }

  GodotScanner in_;
  const GodotValueVisitor* visit_;  ///< Null for JSON.
};

}  // namespace

void check_godot_value(Span value, const GodotValueVisitor& visit) {
  GodotValueChecker(value, &visit).check_value();
}

Span check_godot_json(const Source& source) {
  GodotScanner in(source.span(source.text_begin(), source.bytes().size()));
  const Span value = in.value();
  in.skip_space();
  if (!in.done()) in.fail_here("the end of the file");
  GodotValueChecker(value, nullptr).check_value();
  return value;
}

}  // namespace sortie
