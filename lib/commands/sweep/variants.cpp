#include "commands/sweep/variants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::suite {
namespace {

[[noreturn]] void fail_too_many_variants() {
  fail_file(code::kLimit, {}, "this is past the limit of " + counted(kMaxVariants, "combination"),
            "take larger steps, or fewer seeds");
}

std::vector<std::string_view> split_outside_brackets(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++at;
    if (quoted) continue;
    if (c == '[' || c == '{' || c == '(') ++depth;
    if (c == ']' || c == '}' || c == ')') --depth;
    if (c == ',' && depth == 0) {
      parts.push_back(trimmed(text.substr(begin, at - begin)));
      begin = at + 1;
    }
  }
  parts.push_back(trimmed(text.substr(begin)));
  return parts;
}

std::size_t decimals_in(std::string_view number) {
  const std::size_t point = number.find('.');
  return point == std::string_view::npos ? 0 : number.size() - point - 1;
}

/// `number` times ten to the `decimals`, by moving its point.
std::optional<std::int64_t> scaled_decimal(std::string_view number, std::size_t decimals) {
  if (!parse_number(number) || number.find_first_of("eE") != std::string_view::npos) return {};
  std::string digits(number);
  std::erase(digits, '.');
  const std::optional<std::int64_t> value =
      parse_integer(digits.append(decimals - decimals_in(number), '0'));
  return value && std::abs(*value) < (std::int64_t{1} << 53) ? value : std::nullopt;
}

std::string unscaled_decimal(std::int64_t scaled, std::size_t decimals) {
  std::string text = fmt::format("{:0{}}", std::abs(scaled), decimals + 1);
  text.insert(text.size() - decimals, ".");
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return (scaled < 0 ? "-" : "") + text;
}

void append_range(std::string_view range, std::vector<std::string>& values) {
  const std::size_t dots = range.find("..");
  const std::size_t colon = range.find(':', dots);
  const std::array parts{trimmed(range.substr(0, dots)),
                         trimmed(range.substr(0, colon).substr(dots + 2)),
                         colon == std::string_view::npos ? "1" : trimmed(range.substr(colon + 1))};
  const std::size_t decimals =
      std::max({decimals_in(parts[0]), decimals_in(parts[1]), decimals_in(parts[2])});
  const auto first = scaled_decimal(parts[0], decimals);
  const auto last = scaled_decimal(parts[1], decimals);
  const auto step = scaled_decimal(parts[2], decimals);
  if (!first || !last || !step || parts[1].starts_with('.')) {
    fail_usage(in_quotes(range) + " is not a range",
               "write FIRST..LAST or FIRST..LAST:STEP in plain decimals, as in 0..1:0.1");
  }
  if (*step == 0 || (*first != *last && (*last > *first) != (*step > 0))) {
    fail_usage(fmt::format("the range {} never reaches its end", in_quotes(range)),
               "the step must lead from the first value to the last");
  }
  const std::int64_t count = (*last - *first) / *step + 1;
  if (count + std::ssize(values) > kMaxVariants) fail_too_many_variants();
  for (std::int64_t index = 0; index < count; ++index) {
    values.push_back(unscaled_decimal(*first + index * *step, decimals));
  }
}

std::vector<std::string> axis_values(std::string_view text) {
  std::vector<std::string> values;
  for (const std::string_view part : split_outside_brackets(text)) {
    if (part.empty()) fail_usage(fmt::format("{} has an empty value", in_quotes(text)));
    const std::size_t dots = part.find("..");
    // "../other.json" is a value, and "1..x" a mistake.
    if (dots != std::string_view::npos && parse_number(part.substr(0, dots))) {
      append_range(part, values);
    } else {
      values.emplace_back(part);
    }
  }
  return values;
}

}  // namespace

Axis parse_axis(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trimmed(text.substr(0, equals)).empty()) {
    fail_usage("expected PATH=VALUES, such as speed=1,2,3, not " + in_quotes(text));
  }
  return {std::string(trimmed(text.substr(0, equals))), axis_values(text.substr(equals + 1))};
}

Axis parse_seeds(std::string_view text) {
  Axis seeds{"seed", axis_values(text)};
  for (const std::string& seed : seeds.values) {
    const std::int64_t number = parse_integer(seed).value_or(-1);
    if (number >= 0 && number <= limits::kSeed) continue;
    fail_usage(fmt::format("a seed is a whole number from 0 to {}, not {}", limits::kSeed,
                           in_quotes(seed)));
  }
  return seeds;
}

std::int64_t count_variants(std::span<const Axis> axes) {
  std::int64_t count = 1;
  for (const Axis& axis : axes) {
    count *= std::ssize(axis.values);
    if (count > kMaxVariants) fail_too_many_variants();
  }
  return count;
}

std::vector<std::string_view> variant_values(std::span<const Axis> axes, std::int64_t index) {
  std::vector<std::string_view> values(axes.size());
  for (std::size_t axis = axes.size(); axis-- > 0;) {
    values[axis] = axes[axis].values[index % std::ssize(axes[axis].values)];
    index /= std::ssize(axes[axis].values);
  }
  return values;
}

}  // namespace sortie::suite
