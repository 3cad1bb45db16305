#include "formats/schema/values.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "formats/source/text.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::schema {
namespace {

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

}  // namespace

bool is_multiple(double number, double unit) {
  if (std::fmod(number, unit) == 0) return true;
  // A decimal fraction such as 0.01 is not exact in binary, so allow for its rounding.
  const double quotient = number / unit;
  return unit != std::trunc(unit) &&
         std::abs(quotient - std::round(quotient)) <= std::abs(quotient) * 0x1p-51;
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

std::string spelling_pattern(std::span<const Node> choices) {
  std::string words;
  for (const Node& choice : choices) {
    if (!choice.is_string()) continue;
    if (!words.empty()) words += '|';
    for (const char c : lower_case(choice.text())) {
      if (c >= 'a' && c <= 'z') {
        words += fmt::format("[{}{}]_*", c, static_cast<char>(c - 'a' + 'A'));
      } else if (c != '_') {
        words += fmt::format("{}_*", c);
      }
    }
  }
  return fmt::format("^_*(?:{})$", words);
}

}  // namespace sortie::schema
