#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "formats/schema/annotations.hpp"
#include "formats/schema/shape.hpp"
#include "formats/schema/values.hpp"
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

// YAML has infinities, which only a bound on their own side refuses, and NaN, which any does.
bool is_unbounded_towards(double number, const Shape& shape) {
  const bool has_max = std::isfinite(std::min(shape.range.max, shape.exclusive_range.max));
  const bool has_min = std::isfinite(std::max(shape.range.min, shape.exclusive_range.min));
  return shape.multiple_of == 0 && (!has_max || number < 0) && (!has_min || number > 0);
}

bool is_in_range(double number, const Shape& shape) {
  return number >= shape.range.min && number <= shape.range.max &&
         number > shape.exclusive_range.min && number < shape.exclusive_range.max;
}

/// Most values are numbers that fit, and need no more than this.
bool is_fitting_number(const Node& value, const Shape& shape) {
  const Shape* plain = shape.plain;
  return plain != nullptr && value.is_number() && is_in_range(value.number(), *plain) &&
         ((plain->types & kNumber) != 0 || ((plain->types & kInteger) != 0 && value.is_integer()));
}

inline bool is_among(std::span<const Node> choices, const Node& value, bool loose) {
  const std::string_view text = value.text();
  for (const Node& choice : choices) {
    const std::string_view word = choice.text();
    if (word.empty() || text.empty()) {
      if (same_value(choice, value)) return true;
      if (!loose || !choice.is_string() || !value.is_string()) continue;
    } else if ((word[0] | 0x20) != (text[0] | 0x20) && word[0] != '_' && text[0] != '_') {
      continue;  // They differ in the first letter, whatever its case.
    }
    if (word == text || (loose && same_word(word, text))) return true;
  }
  return false;
}

/// Whether an object's `member` is there, and is not one that its tag allows.
inline bool is_another_tag(const Node& member, const Shape& wanted) {
  return member &&
         !is_among(wanted.choices.value_or(std::span(wanted.constant, wanted.choices ? 0 : 1)),
                   member, wanted.loose_spelling);
}

bool only_requires_a_key(const Shape* shape) {
  return shape->required.size() == 1 && shape->properties.empty() && !shape->combines;
}

/// Walks a value and a shape together. Each `check` returns whether the value fits.
class Checker {
 public:
  Checker(Diagnostics& diagnostics, std::span<const Node> roots, std::vector<Link>* links)
      : diagnostics_(diagnostics), notes_(links) {
    for (const Node& root : roots) work_left_ += 50 * std::ssize(root.span().text());
  }

  bool check(const Shape& shape, const Node& value, int hops = 0) {
    spend(shape, value, hops);
    ++depth_;
    const bool fits = shape.needs_context          ? check_in_context(shape, value, hops + 1)
                      : shape.reference == nullptr ? check_keywords(shape, value, hops + 1)
                                                   : check_reference(shape, value, hops + 1);
    --depth_;
    return fits;
  }

  /// Reports nothing. What a shape notes of a value counts only if the value fits it.
  bool fits(const Shape& shape, const Node& value, int hops) {
    if (shape.tag.shape != nullptr && is_another_tag(value[shape.tag.key], *shape.tag.shape)) {
      --work_left_;
      return false;
    }
    const std::int64_t tally = tally_;
    const Annotations::Size before = notes_.size();
    const bool result = in_mode(Mode::decide, shape, value, hops);
    if (!result) notes_.cut_to(before);
    tally_ = tally;
    return result;
  }

  /// Call after checking `roots`: warns of strings that break a format which is not asserted.
  /// This takes a second walk that holds strings to their formats, since a date-time must draw no
  /// warning from the "date" branch of an `anyOf`.
  void warn_of_formats(const Shape& shape, std::span<const Node> roots) {
    if (!has_broken_format_) return;
    Checker second(diagnostics_, roots, nullptr);
    second.reported_ = std::move(reported_);
    second.reports_only_formats_ = second.holds_to_formats_ = true;
    for (const Node& root : roots) second.check(shape, root);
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

  bool check_itself(const Shape& shape, const Node& value, int hops) {
    return shape.reference == nullptr ? check_keywords(shape, value, hops)
                                      : check_reference(shape, value, hops);
  }

  bool check_reference(const Shape& shape, const Node& value, int hops) {
    return check(
        shape.dynamic_anchor ? dynamic_target(shape, *shape.dynamic_anchor) : *shape.reference,
        value, hops);
  }

  [[nodiscard]] const Shape& dynamic_target(const Shape& shape, std::string_view name) const {
    for (const Shape::Anchors* anchors : scope_) {
      if (const auto found = anchors->find(name); found != anchors->end()) return *found->second;
    }
    return *shape.reference;
  }

  bool check_in_context(const Shape& shape, const Node& value, int hops) {
    const bool enters =
        shape.anchors && std::ranges::find(scope_, shape.anchors.get()) == scope_.end();
    if (enters) scope_.push_back(shape.anchors.get());
    const Shape* rest = value.is_object() ? shape.unevaluated_members
                        : value.is_list() ? shape.unevaluated_items
                                          : nullptr;
    const bool fit = rest != nullptr ? check_with_rest(shape, *rest, value, hops)
                                     : check_itself(shape, value, hops);
    notes_.add_links(shape.marks, value);
    if (enters) scope_.pop_back();
    return fit;
  }

  // `rest` is for the children that no other keyword evaluates.
  bool check_with_rest(const Shape& shape, const Shape& rest, const Node& value, int hops) {
    const Annotations::Watch outer = notes_.watch(value);
    const auto outer_closed = std::exchange(closed_, {&value, rest.types == 0 ? &shape : nullptr});
    const std::size_t first = notes_.size().evaluated;
    const bool others_fit = check_itself(shape, value, hops);
    closed_ = outer_closed;
    bool fit = others_fit;
    if (others_fit || (mode_ != Mode::decide && value.is_object() && !is_reported(value.span()))) {
      for (const Node* child : notes_.unevaluated(first)) {
        if (stops(fit)) break;
        // After a mistake there is no telling which branch should have evaluated a key.
        if (!others_fit && is_named_in(shape, *child)) continue;
        fit &= rest.types != 0 || value.is_list()
                   ? check_child(rest, *child, value)
                   : wrong([&] { return unknown_key(*child, value, all_keys_of(shape)); });
      }
    }
    notes_.end_watch(outer, first);
    return fit;
  }

  /// A shape that names every key which `shape` or a branch of it does.
  const Shape& all_keys_of(const Shape& shape) {
    const auto [entry, is_new] = all_keys_.try_emplace(&shape);
    Shape& all = entry->second;
    if (!is_new) return all;
    const Applied start{&shape, true};
    for (const Applied& part : shapes_in_place({&start, 1})) {
      for (const Shape::Keyed& property : part.shape->properties) {
        if (all.property_named.add(property.key, property.shape))
          all.properties.push_back(property);
      }
      all.patterned.insert(all.patterned.end(), part.shape->patterned.begin(),
                           part.shape->patterned.end());
    }
    return all;
  }

  bool is_named_in(const Shape& shape, const Node& member) {
    const Shape& all = all_keys_of(shape);
    return all.property_named.contains(member.key()) ||
           std::ranges::any_of(all.patterned, [&](const Shape::Patterned& each) {
             return each.pattern.is_found_in(member.key(), member.key_span());
           });
  }

  [[nodiscard]] bool is_reported(Span at) const {
    return reported_.contains({at.source, at.begin, at.end, 0});
  }

  [[nodiscard]] bool stops(bool fit) const { return !fit && mode_ == Mode::decide; }

  // One place gets one diagnostic, however many schemas object to it. Only missing keys, which are
  // all reported at their object, are told apart.
  template <class Describe>
  bool wrong(Describe describe_mistake) {
    ++tally_;
    if (mode_ != Mode::report) return false;
    Mistake mistake = describe_mistake();
    if (reports_only_formats_ && mistake.code != &code::kWrongFormat) return false;
    const Span at = mistake.where;
    const std::uint64_t tag = mistake.code == &code::kMissingKey ? hash_text(mistake.message) : 0;
    if (reported_.emplace(at.source, at.begin, at.end, tag).second) {
      diagnostics_.report(*mistake.code, at, std::move(mistake.message), std::move(mistake.hint));
    }
    return false;
  }

  bool check_child(const Shape& shape, const Node& child, const Node& parent) {
    notes_.add_evaluated(child, parent);
    if ((is_fitting_number(child, shape) && --work_left_ > 0) || check(shape, child)) return true;
    if (mode_ == Mode::report && child.span().source != parent.span().source) {
      diagnostics_.taint(parent.span());
    }
    return false;
  }

  bool check_keywords(const Shape& shape, const Node& value, int hops) {
    // Whether a number is whole is asked only if it matters.
    if ((shape.types & type_bit(value.type())) == 0 && (shape.types & types_of(value)) == 0) {
      return wrong([&] { return wrong_type(value, shape.types, shape.expected); });
    }
    if ((shape.constant != nullptr || shape.choices) && !check_choices(shape, value)) return false;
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
      if (is_among(choices, value, loose)) return true;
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
    if (!std::isfinite(number)) {
      return is_unbounded_towards(number, shape) ||
             wrong([&] { return must_be(code::kOutOfRange, value, "a finite number"); });
    }
    return (is_in_range(number, shape) &&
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
    if (shape.format != nullptr && !check_format(shape, value)) return false;
    return !shape.pattern || shape.pattern->is_found_in(value.text(), value.span()) || wrong([&] {
      return must_be(code::kInvalidValue, value,
                     shape.expected.empty()
                         ? "text that matches " + in_quotes(shape.pattern->text())
                         : std::string(shape.expected));
    });
  }

  bool check_format(const Shape& shape, const Node& value) {
    if (shape.format->fits(value.text(), value.span())) return true;
    const std::string_view expected = shape.format->expected;
    if (shape.asserts_format) {
      return wrong([&] { return must_be(code::kInvalidValue, value, expected); });
    }
    has_broken_format_ = true;
    if (!holds_to_formats_) return true;
    wrong([&] { return must_be(code::kWrongFormat, value, expected); });
    return mode_ == Mode::report;
  }

  // No alternative fits with its formats, so those of the first that fits otherwise are broken.
  bool check_formats_among(std::span<const Shape* const> alternatives, const Node& value,
                           int hops) {
    holds_to_formats_ = false;
    const auto meant = std::ranges::find_if(
        alternatives, [&](const Shape* each) { return fits(*each, value, hops); });
    holds_to_formats_ = true;
    return meant != alternatives.end() && check(**meant, value, hops);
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
    return fit && (shape.contains == nullptr || check_contains(shape, list));
  }

  bool check_contains(const Shape& shape, const Node& list) {
    const bool tries_all =
        std::isfinite(shape.contains_count.max) || notes_.is_watching(list) || notes_.takes_links();
    std::size_t count = 0;
    for (const Node& item : list.children()) {
      if (!tries_all && is_within(count, shape.contains_count)) break;
      if (!fits(*shape.contains, item, 0)) continue;
      ++count;
      if (shape.contains_evaluates) notes_.add_evaluated(item, list);
    }
    return is_within(count, shape.contains_count) ||
           wrong([&] { return wrong_contains(list, count, shape.contains_count); });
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
    if (shape.key_shape != nullptr) {
      const Node key = Node::make_string(member.key(), member.key_span());
      const Annotations::Size before = notes_.size();
      const bool key_fits = check(*shape.key_shape, key);
      notes_.credit_links(before, member);
      if (!key_fits) return false;
    }
    const Shape* const* named = shape.property_named.find(member.key());
    bool known = named != nullptr;
    bool fit = !known || check_child(**named, member, object);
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
    if (mode_ == Mode::report) missing_.emplace(&object, key);
    return wrong([&] {
      const bool is_closed = closed_.first == &object && closed_.second != nullptr;
      const Shape& known = is_closed ? all_keys_of(*closed_.second) : shape;
      const Node* misspelt = misspelling_of(key, object, known);
      const bool is_union = !shape.all_of.empty() && shape.all_of.front()->condition != nullptr;
      if (misspelt != nullptr && (is_closed || is_union || is_reported(misspelt->key_span()))) {
        return unknown_key(*misspelt, object, known);
      }
      return missing_key(object, key);
    });
  }

  // `fit` says whether all was well so far. If not, a complaint about the value as a whole would
  // only be an echo.
  bool check_combinations(const Shape& shape, const Node& value, int hops, bool fit) {
    const Node* tag = nullptr;
    for (const Shape* part : shape.all_of) {
      if (part->is_tagged_branch) {
        const Shape::Keyed& wanted = part->condition->tag;
        if (tag == nullptr || tag->key() != wanted.key) tag = &value[wanted.key];
        if (is_another_tag(*tag, *wanted.shape)) {
          --work_left_;
          continue;
        }
      }
      fit &= check(*part, value, hops);
      if (stops(fit)) return false;
    }
    if (shape.condition != nullptr) fit &= check_condition(shape, value, hops);
    return fit &&
           (shape.any_of.empty() || check_alternatives(shape, shape.any_of, 1, value, hops)) &&
           (shape.one_of.empty() || check_alternatives(shape, shape.one_of, 2, value, hops)) &&
           (shape.negated == nullptr || !fits(*shape.negated, value, hops) ||
            wrong([&] { return ruled_out(shape, value, R"(it fits the schema's "not")"); }));
  }

  bool check_condition(const Shape& shape, const Node& value, int hops) {
    if (asks_after_missing_key(*shape.condition, value)) return true;
    const Annotations::Size before = notes_.size();
    const Shape* branch = fits(*shape.condition, value, hops) ? shape.then : shape.otherwise;
    notes_.cut_links_to(before);
    return branch == nullptr || check(*branch, value, hops);
  }

  // The key has been reported, and whichever branch is taken without it would only add echoes.
  [[nodiscard]] bool asks_after_missing_key(const Shape& condition, const Node& value) const {
    return mode_ == Mode::report && !missing_.empty() &&
           std::ranges::any_of(condition.properties, [&](const Shape::Keyed& property) {
             return missing_.contains({&value, property.key});
           });
  }

  static Mistake ruled_out(const Shape& shape, const Node& value, std::string reason) {
    if (!shape.expected.empty()) return must_be(code::kInvalidValue, value, shape.expected);
    return {&code::kInvalidValue, value.span(),
            fmt::format("{} is not allowed here", describe(value)), std::move(reason)};
  }

  // How many fit, up to `enough`.
  int count_fitting(std::span<const Shape* const> alternatives, int enough, const Node& value,
                    int hops) {
    const bool weighs_links = notes_.takes_links() && !value.is_list() && !value.is_object();
    const bool tries_all = weighs_links || notes_.is_watching(value);
    const Annotations::Size start = notes_.size();
    bool fits_unmarked = false;
    int held = 0;
    for (const Shape* alternative : alternatives) {
      const Annotations::Size before = notes_.size();
      if (!fits(*alternative, value, hops)) continue;
      fits_unmarked = fits_unmarked || notes_.size().links == before.links;
      if (held > 0 && weighs_links) notes_.make_alternatives(start, before);
      if (held > 0 && !weighs_links) notes_.cut_links_to(before);
      if (++held >= enough && !tries_all) break;
    }
    // Such as "none", beside the id of a unit.
    if (weighs_links && fits_unmarked) notes_.drop_uses(start);
    return std::min(held, enough);
  }

  // Exactly one must fit, of the first `enough` that do.
  bool check_alternatives(const Shape& shape, std::span<const Shape* const> alternatives,
                          int enough, const Node& value, int hops) {
    const int held = count_fitting(alternatives, enough, value, hops);
    if (held == 1) return true;
    if (mode_ != Mode::report) return wrong([] { return Mistake{}; });
    if (reports_only_formats_) return held > 0 || check_formats_among(alternatives, value, hops);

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
    if (offered == 0 && !shape.all_of.empty()) {
      offered = kAnyType;
      for (const Shape* each : shape.all_of) offered &= types_taken(*each, hops + 1);
    }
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
      const Annotations::Size before = notes_.size();
      in_mode(Mode::count, *alternative, value, hops);
      notes_.cut_to(before);
      if (nearest == nullptr || tally_ < fewest) {
        nearest = alternative;
        fewest = tally_;
      }
    }
    return nearest;
  }

  Diagnostics& diagnostics_;
  Annotations notes_;
  std::vector<const Shape::Anchors*> scope_;  ///< Of the resources entered, outermost first.
  /// The object in hand, and its shape if that has `"unevaluatedProperties": false`.
  std::pair<const Node*, const Shape*> closed_;
  std::map<const Shape*, Shape> all_keys_;
  std::set<std::pair<const Node*, std::string_view>> missing_;  ///< Keys reported, by object.
  std::int64_t work_left_ = 30'000'000;
  Mode mode_ = Mode::report;
  bool has_broken_format_ = false;  ///< One that is not asserted, in any branch.
  bool reports_only_formats_ = false;
  bool holds_to_formats_ = false;  ///< Formats that are not asserted decide whether a branch fits.
  int depth_ = 0;
  std::int64_t tally_ = 0;
  std::set<std::tuple<const Source*, std::uint32_t, std::uint32_t, std::uint64_t>> reported_;
};

}  // namespace

bool check_shape(const Shape& shape, std::span<const Node> values, Diagnostics& diagnostics,
                 std::vector<Link>* links) {
  Checker checker(diagnostics, values, links);
  bool fit = true;
  for (const Node& value : values) fit &= checker.check(shape, value);
  checker.warn_of_formats(shape, values);
  return fit;
}

bool fits_shape(const Shape& shape, const Node& value) {
  Diagnostics unused;
  return Checker(unused, {&value, 1}, nullptr).fits(shape, value, 0);
}

}  // namespace sortie::schema
