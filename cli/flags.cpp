#include "flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie::cli {

std::int64_t integer_value(std::string_view text, std::int64_t min, std::int64_t max) {
  const std::optional<std::int64_t> value = parse_integer(text);
  if (value && *value >= min && *value <= max) return *value;
  fail_usage(fmt::format("expected a whole number from {} to {}, not {}", with_commas(min),
                         with_commas(max), in_quotes(text)));
}

double number_value(std::string_view text, double min, double max) {
  const std::optional<double> value = parse_number(text);
  if (!value) fail_usage("expected a number, not " + in_quotes(text));
  if (*value < min) fail_usage(fmt::format("expected at least {}, not {}", min, text));
  if (*value > max) fail_usage(fmt::format("expected at most {}, not {}", max, text));
  return *value;
}

Vec2d point_value(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2) fail_usage("expected X,Y, not " + in_quotes(text));
  return {number_value(parts[0], -1e9, 1e9), number_value(parts[1], -1e9, 1e9)};
}

bool Flag::takes_path() const {
  if (positional()) return choices.empty();
  constexpr std::array<std::string_view, 7> kPathWords{"FILE", "DIR", "FOLDER", "OUT",
                                                       "CSV",  "PNG", "SCENE"};
  return reads_file || std::ranges::any_of(kPathWords, [&](std::string_view word) {
           return value_name.starts_with(word);
         });
}

Flag& Flags::add(std::string names, std::string value_name, std::string help,
                 std::function<void(const std::string&)> take) {
  return flags_.emplace_back(
      Flag{std::move(names), std::move(value_name), std::move(help), std::move(take)});
}

Flag& Flags::argument(std::string name, std::string help, std::string& field) {
  Flag& flag = text(std::move(name), "", std::move(help), field);
  flag.required = true;
  return flag;
}

Flag& Flags::argument(std::string name, std::string help, std::vector<std::string>& field) {
  Flag& flag = texts(std::move(name), "", std::move(help), field);
  flag.required = true;
  return flag;
}

void Flags::note_given(std::size_t first, std::string& name) {
  for (Flag& flag : all().subspan(first)) {
    flag.take = [&name, own = flag.names, take = flag.take](const std::string& value) {
      name = own;
      take(value);
    };
  }
}

Flag& Flags::toggle(std::string names, std::string help, bool& field) {
  return add(std::move(names), "", std::move(help), [&field](const std::string&) { field = true; });
}

Flag& Flags::text(std::string names, std::string value_name, std::string help, std::string& field) {
  return add(std::move(names), std::move(value_name), std::move(help),
             [&field](const std::string& value) { field = value; });
}

Flag& Flags::texts(std::string names, std::string value_name, std::string help,
                   std::vector<std::string>& field) {
  Flag& flag = add(std::move(names), std::move(value_name), std::move(help),
                   [&field](const std::string& value) { field.push_back(value); });
  flag.repeatable = true;
  return flag;
}

Flag& Flags::comma_list(std::string names, std::string value_name, std::string help,
                        std::vector<std::string>& field) {
  return comma_list(std::move(names), std::move(value_name), std::move(help),
                    [&field](const std::string& item) { field.push_back(item); });
}

Flag& Flags::comma_list(std::string names, std::string value_name, std::string help,
                        const std::function<void(const std::string&)>& take_item) {
  Flag& flag = add(std::move(names), std::move(value_name), std::move(help),
                   [take_item](const std::string& value) {
                     for (const auto item : split(value, ','))
                       take_item(std::string(trimmed(item)));
                   });
  flag.repeatable = true;
  return flag;
}

Flag& Flags::choice(std::string names, std::string value_name, std::string help,
                    std::span<const std::string_view> choices,
                    std::function<void(std::size_t)> take) {
  const std::vector<std::string> words(choices.begin(), choices.end());
  Flag& flag = add(std::move(names), std::move(value_name), std::move(help),
                   [words, take = std::move(take)](const std::string& value) {
                     for (std::size_t index = 0; index < words.size(); ++index) {
                       if (same_word(words[index], value)) return take(index);
                     }
                     fail_usage(in_quotes(value) + " is not one of the choices",
                                suggestion(value, words, "they"));
                   });
  flag.choices = words;
  return flag;
}

}  // namespace sortie::cli
