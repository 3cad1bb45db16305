#include "formats/source/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "formats/source/utf8.hpp"

namespace sortie {
namespace {

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string without_case_or_joints(std::string_view word) {
  std::string folded = lower_case(word);
  std::erase_if(folded, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return folded;
}

// Insertions, deletions, changes and swaps of neighbours each cost one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> back(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(back);
    back.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({back[j] + 1, row[j - 1] + 1, back[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

bool same_word(std::string_view a, std::string_view b) {
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < a.size() && a[i] == '_') ++i;
    while (j < b.size() && b[j] == '_') ++j;
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (lower_letter(a[i]) != lower_letter(b[j])) return false;
  }
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc() && end == text.data() + text.size()) return whole;
  const std::optional<double> value = parse_number(text);
  if (!value || std::abs(*value) > 0x1p53 || *value != std::trunc(*value)) return {};
  return static_cast<std::int64_t>(*value);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  const std::string_view shown = text.substr(0, character_start(text, kLongest));
  std::string quoted = "\"";
  for (const char c : shown) {
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += c == '\n' ? "\\n" : c == '\t' ? "\\t" : fmt::format("\\u{:04x}", int{c});
    } else {
      quoted += c;
    }
  }
  return quoted + (shown.size() < text.size() ? "...\"" : "\"");
}

std::string with_commas(std::int64_t number) {
  std::string text = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t at = text.size(); at > sign + 3;) text.insert(at -= 3, ",");
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::string_view last_joint) {
  const std::size_t shown = items.size() > 12 ? 10 : items.size();
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", last_joint) : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += fmt::format(" {} {} more", last_joint, items.size() - shown);
  return text;
}

std::string wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t kColumns = 100;
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (column > indent) {
      const bool fits = column + 1 + word.size() <= kColumns;
      lines += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += word.size();
  }
  return lines;
}

std::optional<std::string> nearest_word(std::string_view word,
                                        std::span<const std::string> candidates) {
  // A hint is not worth more time than this, and there may be thousands of them.
  constexpr std::size_t kLongestWord = 64;
  constexpr std::size_t kMaxCandidates = 500;
  if (word.size() > kLongestWord) return {};
  const std::string typed = without_case_or_joints(word);
  std::size_t bound = std::min<std::size_t>((typed.size() + 1) / 3, 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& candidate :
       candidates.first(std::min(candidates.size(), kMaxCandidates))) {
    const std::string known = without_case_or_joints(candidate);
    if (known.size() >= typed.size() + bound || typed.size() >= known.size() + bound) continue;
    if (const std::size_t distance = edit_distance(typed, known); distance < bound) {
      bound = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string did_you_mean(const std::optional<std::string>& word) {
  return word ? fmt::format("did you mean {}?", in_quotes(*word)) : "";
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates,
                       std::string_view plural) {
  if (const auto nearest = nearest_word(word, candidates)) return did_you_mean(nearest);
  if (candidates.empty()) return fmt::format("there are no {}", plural);
  if (candidates.size() == 1) return fmt::format("the only one is {}", candidates.front());
  return fmt::format("{} are {}", plural, listed(candidates));
}

}  // namespace sortie
