#include "commands/record/notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace sortie::record {
namespace {

/// A tick's notes are one array, in which each of these is followed by its own fields.
enum class Note : std::uint8_t {
  shape,   ///< The names of a kind of list of values.
  thing,   ///< The id of the next node that has values.
  values,  ///< That node's number, and a list: its shape's number, and then its values.
  event    ///< Its type, id, name and arguments. A removal's argument is the node's number.
};

/// One value as Godot 4's `var_to_bytes` encodes it, without the items of an array.
struct Variant {
  enum class Type : std::uint8_t { null, text, numbers, array };
  Type type = Type::null;
  std::string_view bytes;
  std::string_view text;
  std::array<double, 4> numbers{};
  std::size_t count = 0;     ///< Of numbers, or of an array's items.
  std::int64_t integer = 0;  ///< Exact, where the one number may not be.

  [[nodiscard]] bool is_long_integer() const {
    return integer > std::int64_t{1} << 53 || integer < -(std::int64_t{1} << 53);
  }
  [[nodiscard]] Value value() const {
    return {text, std::span(numbers).first(type == Type::numbers ? count : 0)};
  }
};

bool is_word_byte(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// Whether digits that come after `before`, and before `after`, count objects or lines.
bool is_unstable_number(std::string_view before, std::string_view after) {
  const std::size_t at =
      before.size() < 2 ? std::string_view::npos : before.rfind('@', before.size() - 2);
  const bool is_given_name =
      before.ends_with('@') && at != std::string_view::npos &&
      std::ranges::all_of(before.substr(at + 1, before.size() - at - 2), is_word_byte);
  const bool is_instance =
      (before.ends_with('#') || before.ends_with("#-")) && after.starts_with('>');
  return is_given_name || is_instance || (before.ends_with(':') && after.starts_with(']')) ||
         before.ends_with("RID(") || before.ends_with(".gd:") || before.ends_with(".tscn:") ||
         before.ends_with(".tres:");
}

}  // namespace

/// Reads variants one after another. Throws `std::out_of_range` if the bytes are damaged.
class NoteReader::Variants {
 public:
  explicit Variants(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool has_more() const { return !rest_.empty(); }

  Variant next() {
    enum : std::uint8_t {
      nil,
      boolean,
      integer,
      real,
      string,
      vector2,
      vector2i,
      vector3 = 9,
      vector3i,
      color = 20,
      array = 28
    };
    const char* const start = rest_.data();
    const auto head = take<std::uint32_t>();
    const bool is_wide = (head & 1U << 16) != 0;
    Variant variant{.type = Variant::Type::numbers, .count = 1};
    switch (const std::uint32_t type = head & 0xff) {
      case nil:
        variant = {.text = "null"};
        break;
      case boolean:
        variant = {.type = Variant::Type::text,
                   .text = take<std::uint32_t>() != 0 ? "true" : "false"};
        break;
      case integer:
        variant.integer = is_wide ? take<std::int64_t>() : take<std::int32_t>();
        variant.numbers[0] = static_cast<double>(variant.integer);
        break;
      case string: {
        const std::size_t size = take<std::uint32_t>();
        variant = {.type = Variant::Type::text,
                   .text = take_bytes((size + 3) / 4 * 4).substr(0, size)};
        break;
      }
      case real:
      case vector2:
      case vector3:
      case color:
        variant.count = type == real ? 1 : type == vector2 ? 2 : type == vector3 ? 3 : 4;
        for (double& part : std::span(variant.numbers).first(variant.count))
          part = is_wide ? take<double>() : take<float>();
        break;
      case vector2i:
      case vector3i:
        variant.count = type == vector2i ? 2 : 3;
        for (double& part : std::span(variant.numbers).first(variant.count))
          part = take<std::int32_t>();
        break;
      case array:
        variant = {.type = Variant::Type::array, .count = take<std::uint32_t>() & 0x7fffffff};
        break;
      default:
        throw std::out_of_range("type");
    }
    variant.bytes = {start, rest_.data()};
    return variant;
  }

 private:
  std::string_view take_bytes(std::size_t size) {
    const std::string_view bytes = rest_.substr(0, size);
    rest_ = rest_.substr(size);
    return bytes;
  }

  template <class Number>
  Number take() {
    Number number{};
    std::memcpy(&number, take_bytes(sizeof number).data(), sizeof number);
    return number;
  }

  std::string_view rest_;
};

bool NoteReader::read(std::int64_t tick, std::string_view bytes) {
  tick_ = tick;
  try {
    Variants variants(bytes);
    variants.next();
    while (variants.has_more()) {
      switch (static_cast<Note>(variants.next().integer)) {
        case Note::shape:
          shapes_.emplace_back();
          for (std::size_t left = variants.next().count; left > 0; --left)
            shapes_.back().emplace_back(variants.next().text);
          break;
        case Note::thing:
          things_[things_seen_++].id = variants.next().text;
          break;
        case Note::values: {
          Thing& thing = things_.at(variants.next().integer);
          std::size_t next = 0;
          read_values(variants, variants.next().count, {}, thing, next);
          break;
        }
        case Note::event:
          read_event(variants);
          break;
      }
    }
  } catch (const std::out_of_range&) {
    return false;
  }
  return true;
}

/// `next` is where in `thing.values` the next name most likely is.
void NoteReader::read_values(Variants& variants, std::size_t count, const std::string& prefix,
                             Thing& thing, std::size_t& next) {
  const std::vector<std::string>& names =
      shapes_.at(static_cast<std::size_t>(variants.next().integer));
  auto& values = thing.values;
  for (std::size_t index = 0; index + 1 < count; ++index) {
    const std::string joined = prefix.empty() ? "" : prefix + names.at(index);
    const std::string& name = prefix.empty() ? names.at(index) : joined;
    const Variant variant = variants.next();
    if (variant.type == Variant::Type::array) {
      read_values(variants, variant.count, name + '.', thing, next);
      continue;
    }
    auto known = next < values.size() && values[next].first == name
                     ? values.begin() + static_cast<std::ptrdiff_t>(next)
                     : std::ranges::find(values, name, &std::pair<std::string, std::string>::first);
    if (known == values.end() && variant.type == Variant::Type::null) continue;
    if (known == values.end()) known = values.insert(known, {name, {}});
    next = static_cast<std::size_t>(known - values.begin()) + 1;
    if (known->second == variant.bytes) continue;
    known->second = variant.bytes;
    const bool is_text = variant.type != Variant::Type::numbers || variant.is_long_integer();
    const std::string text =
        variant.is_long_integer() ? std::to_string(variant.integer) : stable(variant.text);
    sink_.take(tick_,
               {.id = thing.id, .name = name, .value = is_text ? Value{text} : variant.value()});
  }
}

void NoteReader::read_event(Variants& variants) {
  constexpr int kDecimals = 4;
  const auto type = static_cast<Event::Type>(variants.next().integer);
  const std::string_view id = variants.next().text;
  const std::string_view name = variants.next().text;
  std::vector<Variant> arguments;
  for (std::size_t left = variants.next().count; left > 0; --left)
    arguments.push_back(variants.next());
  if (type == Event::Type::removal) {
    const bool had_values = !things_.at(arguments.at(0).integer).values.empty();
    things_.erase(arguments.at(0).integer);
    if (had_values) sink_.take(tick_, {type, id});
    return;
  }
  // Arguments that are all numbers stay numbers, so that a tolerance applies to them.
  std::vector<double> numbers;
  std::string text;
  bool are_numbers = true;
  for (const Variant& argument : arguments) {
    const Value value = argument.value();
    are_numbers &= !value.numbers.empty();
    numbers.insert(numbers.end(), value.numbers.begin(), value.numbers.end());
    if (&argument != arguments.data()) text += ", ";
    append_value(value, kDecimals, text);
  }
  text = stable(text);
  sink_.take(tick_, {type, id, name, are_numbers ? Value{.numbers = numbers} : Value{text}});
}

void NoteReader::end_tick(std::int64_t tick) {
  const std::vector<EngineMessage>& errors = run_.errors;
  for (; next_error_ < errors.size() && errors[next_error_].tick <= tick; ++next_error_) {
    const EngineMessage& error = errors[next_error_];
    const std::string text = stable(
        error.script.empty() ? error.text : fmt::format("{} ({})", error.text, error.script));
    sink_.take(tick, {.type = Event::Type::error, .value = {text}});
  }
  sink_.end_tick(tick);
}

std::string NoteReader::stable(std::string_view text) const {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto folder = std::ranges::find_if(
        run_.folders, [&](const auto& each) { return rest.starts_with(each.first); });
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    if (folder != run_.folders.end()) {
      result += folder->second;
      at += folder->first.size();
    } else if (digits > 0 && is_unstable_number(text.substr(0, at), rest.substr(digits))) {
      while (!result.empty() &&
             std::string_view("#-:@").find(result.back()) != std::string_view::npos)
        result.pop_back();
      at += digits;
    } else {
      result += rest.substr(0, std::max<std::size_t>(digits, 1));
      at += std::max<std::size_t>(digits, 1);
    }
  }
  return result;
}

}  // namespace sortie::record
