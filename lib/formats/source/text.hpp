#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Equal but for ASCII case and underscores, as enum values compare.
bool same_word(std::string_view a, std::string_view b);

/// The whole text as a finite decimal number, whatever the locale. Spaces round it are allowed.
std::optional<double> parse_number(std::string_view text);

/// As `parse_number`, for whole numbers; `3.0` is one.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// `text` in double quotes for a message: control characters escaped, and cut if it is long.
std::string in_quotes(std::string_view text);

/// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

/// "1 error", "2 errors".
std::string counted(std::int64_t count, std::string_view noun);

/// "a, b and c", cut with a count if it is long.
std::string listed(std::span<const std::string> items, std::string_view last_joint = "and");

/// `text` broken at spaces to fit a terminal, for lines that start `indent` columns in. The first
/// line's indent is the caller's to write.
std::string wrapped(std::string_view text, std::size_t indent);

/// The candidate that `word` is most likely a misspelling of.
std::optional<std::string> nearest_word(std::string_view word,
                                        std::span<const std::string> candidates);

/// The hint `did you mean "x"?`. Empty if there is no such word.
std::string did_you_mean(const std::optional<std::string>& word);

/// A hint for an unknown name: `did you mean "x"?`, else "PLURAL are a, b and c".
std::string suggestion(std::string_view word, std::span<const std::string> candidates,
                       std::string_view plural);

}  // namespace sortie
