#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "formats/schema/shape.hpp"
#include "formats/schema/wording.hpp"
#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::schema {
namespace {

constexpr int kMaxHops = 64;     ///< Schemas applied in turn to one value.
constexpr int kMaxDepth = 1500;  ///< Keeps the stack small.

bool is_within(std::size_t count, Bounds bounds) {
  return static_cast<double>(count) >= bounds.min && static_cast<double>(count) <= bounds.max;
}

bool is_multiple(double number, double unit) {
  if (std::fmod(number, unit) == 0) return true;
  // A decimal fraction such as 0.01 is not exact in binary, so allow for its rounding.
  const double quotient = number / unit;
  return unit != std::trunc(unit) &&
         std::abs(quotient - std::round(quotient)) <= std::abs(quotient) * 0x1p-51;
}

std::uint64_t hash_value(const Node& value) {
  std::uint64_t hash = hash_step(hash_text(value.text()) + (value.boolean() ? 1 : 0),
                                 std::bit_cast<std::uint64_t>(value.number() + 0.0));
  hash += static_cast<std::uint64_t>(value.type());
  for (const Node& child : value.children()) {
    hash = value.is_list() ? hash_step(hash, hash_value(child))
                           : hash + hash_step(hash_text(child.key()), hash_value(child));
  }
  return hash;
}

const Node* first_repeat(std::span<const Node> items) {
  std::unordered_multimap<std::uint64_t, const Node*> seen(items.size());
  for (const Node& item : items) {
    const std::uint64_t hash = hash_value(item);
    for (auto [other, end] = seen.equal_range(hash); other != end; ++other) {
      if (same_value(*other->second, item)) return &item;
    }
    seen.emplace(hash, &item);
  }
  return nullptr;
}

bool only_requires_a_key(const Shape* shape) {
  return shape->required.size() == 1 && shape->properties.empty() && !shape->combines;
}

/// Walks a value and a shape together. Each `check` returns whether the value fits.
class Checker {
 public:
  Checker(Diagnostics& diagnostics, const Node& root)
      : diagnostics_(diagnostics),
        work_left_(30'000'000 + 50 * static_cast<std::int64_t>(root.span().text().size())) {}

  bool check(const Shape& shape, const Node& value, int hops = 0) {
    spend(shape, value, hops);
    ++depth_;
    const bool fits = shape.reference != nullptr ? check(*shape.reference, value, hops + 1)
                                                 : check_keywords(shape, value, hops + 1);
    --depth_;
    return fits;
  }

 private:
  enum class Mode {
    report,
    count,   ///< Tallies mistakes, to find the alternative that was meant.
    decide,  ///< Stops at the first.
  };

  void spend(const Shape& shape, const Node& value, int hops) {
    if (hops > kMaxHops) {
      fail(code::kBadSchema, shape.where,
           fmt::format("the $refs here go round in a loop, or through more than {} schemas",
                       kMaxHops));
    }
    if (--work_left_ < 0 || depth_ > kMaxDepth) {
      fail(code::kLimit, value.span(), "the schema needs more work on this file than the limit",
           "alternatives that refer to further alternatives multiply");
    }
  }

  bool in_mode(Mode mode, const Shape& shape, const Node& value, int hops) {
    const Mode before = std::exchange(mode_, mode);
    const bool fits = check(shape, value, hops);
    mode_ = before;
    return fits;
  }

  bool fits(const Shape& shape, const Node& value, int hops) {
    const std::int64_t tally = tally_;
    const bool result = in_mode(Mode::decide, shape, value, hops);
    tally_ = tally;
    return result;
  }

  [[nodiscard]] bool stops(bool fit) const { return !fit && mode_ == Mode::decide; }

  // One place gets one diagnostic, however many schemas object to it. Only missing keys, which are
  // all reported at their object, are told apart.
  template <class Describe>
  bool wrong(Describe describe_mistake) {
    ++tally_;
    if (mode_ != Mode::report) return false;
    Mistake mistake = describe_mistake();
    const Span at = mistake.where;
    const std::uint64_t tag = mistake.code == &code::kMissingKey ? hash_text(mistake.message) : 0;
    if (reported_.emplace(at.source, at.begin, at.end, tag).second) {
      diagnostics_.report(*mistake.code, at, std::move(mistake.message), std::move(mistake.hint));
    }
    return false;
  }

  bool check_child(const Shape& shape, const Node& child, const Node& parent) {
    if (check(shape, child)) return true;
    if (mode_ == Mode::report && child.span().source != parent.span().source) {
      diagnostics_.taint(parent.span());
    }
    return false;
  }

  bool check_keywords(const Shape& shape, const Node& value, int hops) {
    if ((shape.types & types_of(value)) == 0) {
      return wrong([&] { return wrong_type(value, shape.types, shape.expected); });
    }
    if (!check_choices(shape, value)) return false;
    bool fit = true;
    if (value.is_number()) fit = check_number(shape, value);
    if (value.is_string()) fit = check_string(shape, value);
    if (value.is_list()) fit = check_list(shape, value);
    if (value.is_object()) fit = check_object(shape, value, hops);
    if (stops(fit) || !shape.combines) return fit;
    return check_combinations(shape, value, hops, fit);
  }

  bool check_choices(const Shape& shape, const Node& value) {
    const auto check_among = [&](std::span<const Node> choices, bool loose) {
      work_left_ -= static_cast<std::int64_t>(choices.size() / 16);
      for (const Node& choice : choices) {
        const bool both_text = choice.is_string() && value.is_string();
        if (both_text
                ? choice.text() == value.text() || (loose && same_word(choice.text(), value.text()))
                : same_value(choice, value)) {
          return true;
        }
      }
      // A fixed value is how a schema tells its alternatives apart, so it counts for more.
      if (choices.size() == 1) tally_ += 100;
      return wrong([&] {
        return shape.expected.empty() ? not_a_choice(value, choices)
                                      : must_be(code::kInvalidValue, value, shape.expected);
      });
    };
    return (shape.constant == nullptr || check_among({shape.constant, 1}, false)) &&
           (!shape.choices || check_among(*shape.choices, shape.loose_spelling));
  }

  bool check_number(const Shape& shape, const Node& value) {
    const double number = value.number();
    return (number >= shape.range.min && number <= shape.range.max &&
            number > shape.exclusive_range.min && number < shape.exclusive_range.max &&
            (shape.multiple_of == 0 || is_multiple(number, shape.multiple_of))) ||
           wrong([&] { return out_of_range(value, shape); });
  }

  bool check_string(const Shape& shape, const Node& value) {
    if (shape.length.min > 0 || static_cast<double>(value.text().size()) > shape.length.max) {
      const std::size_t length = count_characters(value.text());
      if (!is_within(length, shape.length)) {
        return wrong([&] { return wrong_count(value, length, shape.length, "character"); });
      }
    }
    return !shape.pattern || shape.pattern->is_found_in(value.text(), value.span()) || wrong([&] {
      return must_be(code::kInvalidValue, value,
                     shape.expected.empty()
                         ? "text that matches " + in_quotes(shape.pattern->text())
                         : std::string(shape.expected));
    });
  }

  bool check_list(const Shape& shape, const Node& list) {
    const std::span<const Node> items = list.children();
    bool fit = is_within(items.size(), shape.item_count) ||
               wrong([&] { return wrong_count(list, items.size(), shape.item_count, "item"); });
    for (std::size_t i = 0; i < items.size() && !stops(fit); ++i) {
      const Shape* item =
          i < shape.leading_items.size() ? shape.leading_items[i] : shape.other_items;
      if (item == nullptr) break;
      fit &= check_child(*item, items[i], list);
    }
    if (stops(fit)) return false;
    if (const Node* repeat = shape.unique_items ? first_repeat(items) : nullptr) {
      fit = wrong([&] {
        return Mistake{&code::kInvalidValue, repeat->span(), "this item is in the list already"};
      });
    }
    if (shape.contains == nullptr) return fit;
    const auto is_wanted = [&](const Node& item) { return fits(*shape.contains, item, 0); };
    return fit && (std::any_of(items.begin(), items.end(), is_wanted) || wrong([&] {
                     return Mistake{&code::kInvalidValue, list.span(),
                                    R"(no item of this list fits the schema's "contains")"};
                   }));
  }

  bool check_object(const Shape& shape, const Node& object, int hops) {
    const std::size_t count = object.children().size();
    bool fit = check_members(shape, object);
    for (const std::string_view key : shape.required) {
      if (stops(fit)) return false;
      fit &= check_present(key, shape, object);
    }
    for (const Shape::Dependency& dependency : shape.dependencies) {
      if (stops(fit) || !object[dependency.key]) continue;
      for (const std::string_view key : dependency.needs) fit &= check_present(key, shape, object);
      if (dependency.shape != nullptr) fit &= check(*dependency.shape, object, hops);
    }
    return fit && (is_within(count, shape.member_count) ||
                   wrong([&] { return wrong_count(object, count, shape.member_count, "key"); }));
  }

  bool check_members(const Shape& shape, const Node& object) {
    bool fit = true;
    // The `if` of a union asks after one key, and is tried on every row of a table.
    if (shape.properties.size() <= 2 && shape.patterned.empty() && shape.other_members == nullptr &&
        shape.key_shape == nullptr) {
      for (const Shape::Keyed& property : shape.properties) {
        if (const Node& member = object[property.key]) {
          fit &= check_child(*property.shape, member, object);
        }
      }
      return fit;
    }
    for (const Node& member : object.children()) {
      fit &= check_member(shape, member, object);
      if (stops(fit)) return false;
    }
    return fit;
  }

  bool check_member(const Shape& shape, const Node& member, const Node& object) {
    if (shape.key_shape != nullptr &&
        !check(*shape.key_shape, Node::make_string(member.key(), member.key_span()))) {
      return false;
    }
    const auto named = shape.property_named.find(member.key());
    bool known = named != shape.property_named.end();
    bool fit = !known || check_child(*named->second, member, object);
    for (const Shape::Patterned& patterned : shape.patterned) {
      if (known && patterned.takes_anything) continue;
      if (!patterned.pattern.is_found_in(member.key(), member.key_span())) continue;
      known = true;
      fit &= check_child(*patterned.shape, member, object);
    }
    if (known || shape.other_members == nullptr) return fit;
    if (shape.other_members->types != 0) return check_child(*shape.other_members, member, object);
    return wrong([&] { return unknown_key(member, object, shape); });
  }

  // A misspelt key is one mistake, not an unknown key and a missing one.
  bool check_present(std::string_view key, const Shape& shape, const Node& object) {
    work_left_ -= static_cast<std::int64_t>(object.children().size() / 16);
    if (object[key]) return true;
    return wrong([&] {
      const Node* misspelt = misspelling_of(key, object, shape);
      if (misspelt == nullptr) return missing_key(object, key);
      const Span at = misspelt->key_span();
      const bool is_union = !shape.all_of.empty() && shape.all_of.front()->condition != nullptr;
      if (is_union || reported_.contains({at.source, at.begin, at.end, 0})) {
        return unknown_key(*misspelt, object, shape);
      }
      return missing_key(object, key);
    });
  }

  // `fit` says whether all was well so far. If not, a complaint about the value as a whole would
  // only be an echo.
  bool check_combinations(const Shape& shape, const Node& value, int hops, bool fit) {
    for (const Shape* part : shape.all_of) {
      fit &= check(*part, value, hops);
      if (stops(fit)) return false;
    }
    if (shape.condition != nullptr) {
      const Shape* branch = fits(*shape.condition, value, hops) ? shape.then : shape.otherwise;
      if (branch != nullptr) fit &= check(*branch, value, hops);
    }
    return fit && check_alternatives(shape, shape.any_of, 1, value, hops) &&
           check_alternatives(shape, shape.one_of, 2, value, hops) &&
           (shape.negated == nullptr || !fits(*shape.negated, value, hops) ||
            wrong([&] { return ruled_out(shape, value, R"(it fits the schema's "not")"); }));
  }

  static Mistake ruled_out(const Shape& shape, const Node& value, std::string reason) {
    if (!shape.expected.empty()) return must_be(code::kInvalidValue, value, shape.expected);
    return {&code::kInvalidValue, value.span(),
            fmt::format("{} is not allowed here", describe(value)), std::move(reason)};
  }

  // Exactly one must fit, of the first `enough` that do.
  bool check_alternatives(const Shape& shape, std::span<const Shape* const> alternatives,
                          int enough, const Node& value, int hops) {
    if (alternatives.empty()) return true;
    int held = 0;
    for (const Shape* alternative : alternatives) {
      if (fits(*alternative, value, hops) && ++held == enough) break;
    }
    if (held == 1) return true;
    if (mode_ != Mode::report) return wrong([] { return Mistake{}; });

    if (value.is_object() &&
        std::all_of(alternatives.begin(), alternatives.end(), only_requires_a_key)) {
      return wrong([&] { return needs_one_key(value, alternatives, held); });
    }
    if (held > 1) {
      return wrong([&] { return ruled_out(shape, value, R"(it fits two forms of a "oneOf")"); });
    }
    const Shape* meant = nearest_alternative(alternatives, value, hops);
    if (meant == nullptr) {
      Types types = 0;
      for (const Shape* alternative : alternatives) types |= types_taken(*alternative, hops);
      return wrong([&] { return wrong_type(value, types, shape.expected); });
    }
    if (value.is_string() && !shape.expected.empty()) {
      return wrong([&] { return ruled_out(shape, value, ""); });
    }
    return check(*meant, value, hops);
  }

  Types types_taken(const Shape& shape, int hops) {
    if (hops > kMaxHops || --work_left_ < 0) return kAnyType;
    if (shape.reference != nullptr) return types_taken(*shape.reference, hops + 1);
    Types offered = 0;
    for (const Shape* each : shape.any_of) offered |= types_taken(*each, hops + 1);
    for (const Shape* each : shape.one_of) offered |= types_taken(*each, hops + 1);
    for (const Node& choice : shape.choices.value_or(std::span<const Node>()))
      offered |= types_of(choice);
    if (shape.constant != nullptr) offered |= types_of(*shape.constant);
    return shape.types != kAnyType || offered == 0 ? shape.types : offered;
  }

  // Of those that take this type of value, the one with the fewest objections.
  const Shape* nearest_alternative(std::span<const Shape* const> alternatives, const Node& value,
                                   int hops) {
    const Shape* nearest = nullptr;
    std::int64_t fewest = 0;
    for (const Shape* alternative : alternatives) {
      if ((types_taken(*alternative, hops) & types_of(value)) == 0) continue;
      tally_ = 0;
      in_mode(Mode::count, *alternative, value, hops);
      if (nearest == nullptr || tally_ < fewest) {
        nearest = alternative;
        fewest = tally_;
      }
    }
    return nearest;
  }

  Diagnostics& diagnostics_;
  std::int64_t work_left_;
  Mode mode_ = Mode::report;
  int depth_ = 0;
  std::int64_t tally_ = 0;
  std::set<std::tuple<const Source*, std::uint32_t, std::uint32_t, std::uint64_t>> reported_;
};

}  // namespace

bool check_shape(const Shape& shape, const Node& value, Diagnostics& diagnostics) {
  return Checker(diagnostics, value).check(shape, value);
}

}  // namespace sortie::schema
