#include "formats/schema/wording.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/csv/csv.hpp"
#include "formats/schema/documents.hpp"
#include "formats/source/text.hpp"

namespace sortie::schema {
namespace {

std::string subject_of(const Node& value) {
  return value.key().empty() ? "this" : in_quotes(value.key_as_written());
}

std::string bound_text(double bound) {
  const bool whole = bound == std::trunc(bound) && std::abs(bound) <= 0x1p53;
  return whole ? with_commas(static_cast<std::int64_t>(bound)) : fmt::format("{}", bound);
}

std::string types_text(Types types) {
  constexpr std::array kWords{"null",     "true or false", "a whole number", "a number",
                              "a string", "a list",        "an object"};
  if ((types & kNumber) != 0) types &= ~kInteger;
  std::vector<std::string> words;
  for (std::size_t bit = 0; bit < kWords.size(); ++bit) {
    if ((types >> bit & 1) != 0) words.emplace_back(kWords[bit]);
  }
  return listed(words, "or");
}

}  // namespace

Mistake must_be(const DiagnosticCode& code, const Node& value, std::string_view wanted,
                std::string hint) {
  return {&code, value.span(),
          fmt::format("{} must be {}, not {}", subject_of(value), wanted, describe(value)),
          std::move(hint)};
}

Mistake wrong_type(const Node& value, Types wanted, std::string_view expected) {
  if (wanted == 0) {
    return {&code::kInvalidValue, value.span(), subject_of(value) + " is not allowed here"};
  }
  const std::string_view text = value.text();
  const bool is_quoted = value.span().text().find_first_of("\"'") == 0;
  const Source* source = value.span().source;
  const bool wants_number = (wanted & (kNumber | kInteger)) != 0;
  const std::string words = expected.empty() ? types_text(wanted) : std::string(expected);
  if (wants_number && source != nullptr && syntax_of(source->name()) == Syntax::csv) {
    return must_be(code::kWrongType, value, words, csv_number_hint(text));
  }
  const bool quoted_number = wants_number && parse_number(text);
  const bool quoted_boolean =
      (wanted & types_of(Node::make_boolean(true, {}))) != 0 && (text == "true" || text == "false");
  return must_be(code::kWrongType, value, words,
                 is_quoted && (quoted_number || quoted_boolean) ? "remove the quotes" : "");
}

Mistake not_a_choice(const Node& value, std::span<const Node> choices) {
  if (choices.size() == 1 && choices.front().type() == value.type() &&
      (value.is_list() || value.is_object())) {
    return {&code::kInvalidValue, value.span(),
            subject_of(value) + " differs from the one value that the schema allows"};
  }
  if (choices.size() == 1) return must_be(code::kInvalidValue, value, describe(choices.front()));
  constexpr std::size_t kMaxNamed = 200;
  std::vector<std::string> names;
  for (const Node& choice : choices.first(std::min(choices.size(), kMaxNamed))) {
    names.push_back(choice.is_string() ? std::string(choice.text()) : describe(choice));
  }
  return {&code::kInvalidValue, value.span(),
          fmt::format("{} cannot be {}", subject_of(value), describe(value)),
          suggestion(value.text(), names, "the choices")};
}

Mistake out_of_range(const Node& value, const Shape& shape) {
  const double number = value.number();
  std::string wanted = "a multiple of " + bound_text(shape.multiple_of);
  if (number < shape.range.min) wanted = "at least " + bound_text(shape.range.min);
  if (number > shape.range.max) wanted = "at most " + bound_text(shape.range.max);
  if (number <= shape.exclusive_range.min)
    wanted = "above " + bound_text(shape.exclusive_range.min);
  if (number >= shape.exclusive_range.max)
    wanted = "below " + bound_text(shape.exclusive_range.max);
  return {&code::kOutOfRange, value.span(),
          fmt::format("{} must be {}, not {}", subject_of(value), wanted, bound_text(number))};
}

Mistake wrong_count(const Node& value, std::size_t count, Bounds bounds, std::string_view noun) {
  const bool too_few = static_cast<double>(count) < bounds.min;
  const double bound = too_few ? bounds.min : bounds.max;
  const char* qualifier = bounds.min == bounds.max ? "" : too_few ? "at least " : "at most ";
  return {&code::kOutOfRange, value.span(),
          fmt::format("{} must have {}{} {}{}, not {}", subject_of(value), qualifier,
                      bound_text(bound), noun, bound == 1 ? "" : "s", count)};
}

Mistake wrong_contains(const Node& list, std::size_t count, Bounds bounds) {
  if (count == 0 && bounds.min == 1) {
    return {&code::kInvalidValue, list.span(),
            R"(no item of this list fits the schema's "contains")"};
  }
  Mistake mistake = wrong_count(list, count, bounds, "matching item");
  mistake.hint = R"(an item matches if it fits the schema's "contains")";
  return mistake;
}

Mistake unknown_key(const Node& member, const Node& object, const Shape& shape) {
  if (shape.property_named.contains(member.key())) {
    return {&code::kUnknownKey, member.key_span(),
            fmt::format("the key {} is not allowed here", in_quotes(member.key_as_written())),
            "it belongs to another form of this object"};
  }
  std::vector<std::string> known;
  std::vector<std::string> absent;
  const bool is_small = object.children().size() < 100;
  for (const Shape::Keyed& property : shape.properties) {
    const Shape* meant = property.shape->reference;
    if ((meant != nullptr ? meant : property.shape)->hidden) continue;
    if (!property.key.starts_with('$')) known.emplace_back(property.key);
    if (is_small && !object[property.key]) absent.emplace_back(property.key);
  }
  // A key that the object has already is the less likely to have been meant.
  const bool near_absent = nearest_word(member.key(), absent).has_value();
  return {&code::kUnknownKey, member.key_span(),
          fmt::format("unknown key {}", in_quotes(member.key_as_written())),
          suggestion(member.key(), near_absent ? absent : known, "keys")};
}

Mistake missing_key(const Node& object, std::string_view key) {
  return {&code::kMissingKey, object.span(), fmt::format("the key {} is missing", in_quotes(key))};
}

Mistake needs_one_key(const Node& object, std::span<const Shape* const> alternatives, int held) {
  std::vector<std::string> keys;
  for (const Shape* alternative : alternatives)
    keys.push_back(in_quotes(alternative->required.front()));
  return {held == 0 ? &code::kMissingKey : &code::kInvalidValue, object.span(),
          fmt::format("{} {} of the keys {}", subject_of(object),
                      held == 0 ? "needs one" : "may have only one", listed(keys, "or"))};
}

const Node* misspelling_of(std::string_view key, const Node& object, const Shape& shape) {
  const std::string wanted(key);
  for (const Node& member : object.children()) {
    if (!shape.property_named.contains(member.key()) && !member.key().starts_with("x-") &&
        nearest_word(member.key(), {&wanted, 1})) {
      return &member;
    }
  }
  return nullptr;
}

}  // namespace sortie::schema
