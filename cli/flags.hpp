#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie::cli {

/// One flag or positional argument. The parser, `--help`, the man page and the shell completions
/// are all made from these, which keeps CLI11 and its compile time in one file.
struct Flag {
  std::string names;       ///< "-o,--output", or "FILE" for a positional argument.
  std::string value_name;  ///< Empty for a switch and for a positional argument.
  std::string help;
  std::function<void(const std::string&)> take;  ///< May throw `Error`; the flag's name is added.
  std::vector<std::string> choices;
  bool repeatable = false;
  bool required = false;
  bool reads_file = false;  ///< The value is a path to read; a suite takes it from its own folder.
  bool has_prefix = false;  ///< The path may come after other text and `=`.

  [[nodiscard]] bool positional() const { return !names.starts_with('-'); }
  [[nodiscard]] bool takes_path() const;
};

// Readers of a flag's value. They are strict, and throw `Error` saying what was expected.
std::int64_t integer_value(std::string_view text, std::int64_t min, std::int64_t max);
double number_value(std::string_view text, double min, double max);
Vec2d point_value(std::string_view text);

/// A command's flags, each bound to the field that it sets. A field may be a `std::optional`.
class Flags {
 public:
  /// Any flag. The reference is good until the next one is added.
  Flag& add(std::string names, std::string value_name, std::string help,
            std::function<void(const std::string&)> take);

  /// A required positional argument; a vector takes one or more.
  Flag& argument(std::string name, std::string help, std::string& field);
  Flag& argument(std::string name, std::string help, std::vector<std::string>& field);

  Flag& toggle(std::string names, std::string help, bool& field);
  Flag& text(std::string names, std::string value_name, std::string help, std::string& field);
  /// Repeatable.
  Flag& texts(std::string names, std::string value_name, std::string help,
              std::vector<std::string>& field);
  /// Repeatable, and split at commas.
  Flag& comma_list(std::string names, std::string value_name, std::string help,
                   std::vector<std::string>& field);
  Flag& comma_list(std::string names, std::string value_name, std::string help,
                   const std::function<void(const std::string&)>& take_item);

  template <class Field>
  Flag& integer(const std::string& names, const std::string& help, Field& field, std::int64_t min,
                std::int64_t max) {
    return add(names, "N", help, [&field, min, max](const auto& text) {
      field = static_cast<Field>(integer_value(text, min, max));
    });
  }

  template <class Field>
  Flag& number(const std::string& names, const std::string& value_name, const std::string& help,
               Field& field, double min, double max) {
    return add(names, value_name, help,
               [&field, min, max](const auto& text) { field = number_value(text, min, max); });
  }

  template <class Field>
  Flag& point(const std::string& names, const std::string& help, Field& field) {
    return add(names, "X,Y", help, [&field](const auto& text) { field = point_value(text); });
  }

  /// One of `choices`, whatever its case; `take` gets the index.
  Flag& choice(std::string names, std::string value_name, std::string help,
               std::span<const std::string_view> choices, std::function<void(std::size_t)> take);

  /// Whichever of the flags from index `first` on is given last leaves its name in `name`.
  void note_given(std::size_t first, std::string& name);

  [[nodiscard]] std::span<const Flag> all() const { return flags_; }
  std::span<Flag> all() { return flags_; }

 private:
  std::vector<Flag> flags_;
};

}  // namespace sortie::cli
