#include "formats/yaml/yaml_masks.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/source/text.hpp"

namespace sortie {
namespace {

struct StandIn {
  std::string_view original;
  std::string_view mask;  ///< One of Unicode's noncharacters, which are set aside for such use.
};
constexpr StandIn kStandIns[] = {{"\xc2\x85", "\ufdd0"},
                                 {"\u2028", "\ufdd1"},
                                 {"\u2029", "\ufdd2"},
                                 {"?", "\ufdd4"},
                                 {":", "\ufdd5"}};
constexpr std::string_view kBackslashMask = "\ufdd3";

/// Whether `text` starts as `uD83D\uDE00` does, with `backslash` in the middle.
bool starts_surrogate_pair(std::string_view text, std::string_view backslash) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    const std::string half = lower_case(text.substr(at, 5));
    return half.starts_with("ud") && text[at] == 'u' &&
           second_digits.find(half[2]) != std::string_view::npos &&
           half.find_first_not_of("0123456789abcdef", 3) == std::string::npos;
  };
  return text.size() >= 10 + backslash.size() && text.substr(5).starts_with(backslash) &&
         is_half(0, "89ab") && is_half(5 + backslash.size(), "cdef");
}

bool opens_block_scalar(std::string_view line) {
  line = trimmed(line.substr(0, line.find(" #")));
  const std::size_t sign = line.find_last_not_of("+-123456789");
  return sign != std::string_view::npos && (line[sign] == '|' || line[sign] == '>') &&
         (sign == 0 || line[sign - 1] == ' ');
}

/// Whether the `?` or `:` at `at` could start plain text, as in `[?x, :y]`. Hiding one that is in
/// the middle of some text does no harm.
bool starts_plain_text(std::string_view line, std::size_t at) {
  const auto is_one_of = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  if (at + 1 == line.size() || is_one_of(line[at + 1], " \t\r\n,[]{}")) return false;
  if (at > 0 && !is_one_of(line[at - 1], " \t[{,:")) return false;
  // After a key in quotes or brackets, a colon needs no space: {"a" :1}.
  const std::size_t before = line.substr(0, at).find_last_not_of(" \t");
  return line[at] == '?' || before == line.npos || !is_one_of(line[before], "\"']}");
}

void mend_unity_heading(std::string& line) {
  constexpr std::string_view kHeading = "--- !u!";
  constexpr std::string_view kStripped = " stripped";
  if (!line.starts_with(kHeading)) return;
  line[kHeading.size() - 1] = '-';  // Only the first document declares the handle !u!.
  if (const std::size_t at = line.find(kStripped); at != std::string::npos) line[at + 1] = '#';
}

}  // namespace

MaskedYaml::MaskedYaml(std::string_view original) {
  constexpr std::size_t kNone = std::string_view::npos;
  text_.reserve(original.size());
  std::size_t block_parent = kNone;  // The indent of the line that opened a `|` or `>` still open.
  std::string line;
  for (std::size_t begin = 0; begin < original.size(); begin += line.size()) {
    line =
        original.substr(begin, std::min(original.find('\n', begin), original.size()) + 1 - begin);
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    const std::size_t first = std::min(line.find_first_not_of(" \t\r\n"), line.size());
    const bool is_text = block_parent != kNone && indent > block_parent;
    if (!is_text && (first == line.size() || line[first] == '#')) {
      std::replace(line.data(), line.data() + first, '\t', ' ');
    } else if (!is_text) {
      block_parent = opens_block_scalar(line) ? line.find_first_not_of(" -") : kNone;
      if (block_parent != kNone && (line[block_parent] == '|' || line[block_parent] == '>')) {
        block_parent = indent;
      }
      mend_unity_heading(line);
    }
    add_line(line);
  }
}

void MaskedYaml::add_line(std::string_view whole) {
  for (std::string_view line = whole; !line.empty();) {
    const auto is_special = [&](const char& c) {
      if (c == '?' || c == ':') return starts_plain_text(whole, &c - whole.data());
      return c == '\\' || c == '\xc2' || c == '\xe2';
    };
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if(line, is_special) - line.begin());
    text_ += line.substr(0, plain);
    line.remove_prefix(plain);
    std::size_t taken = line.starts_with(R"(\\)") ? 2 : std::min<std::size_t>(1, line.size());
    const auto* stand_in = std::ranges::find_if(
        kStandIns, [&](const StandIn& each) { return line.starts_with(each.original); });
    if (stand_in != std::end(kStandIns)) {
      text_ += stand_in->mask;
      taken = stand_in->original.size();
      has_stand_ins_ = true;
    } else if (line.starts_with('\\') && starts_surrogate_pair(line.substr(1), "\\")) {
      text_.append(kBackslashMask).append(line.substr(1, 5)).append(kBackslashMask);
      taken = 7;
      has_stand_ins_ = true;
    } else {
      text_ += line.substr(0, taken);
    }
    line.remove_prefix(taken);
  }
}

void MaskedYaml::restore(std::string& value, bool has_escapes) const {
  if (!has_stand_ins_) return;
  std::string restored;
  for (std::string_view rest = value; !rest.empty();) {
    const auto* stand_in = std::ranges::find_if(
        kStandIns, [&](const StandIn& each) { return rest.starts_with(each.mask); });
    if (stand_in != std::end(kStandIns)) {
      restored += stand_in->original;
      rest.remove_prefix(stand_in->mask.size());
    } else if (rest.starts_with(kBackslashMask) &&
               starts_surrogate_pair(rest.substr(kBackslashMask.size()), kBackslashMask)) {
      std::string pair;
      for (int half = 0; half < 2; ++half) {
        pair.append("\\").append(rest.substr(kBackslashMask.size(), 5));
        rest.remove_prefix(kBackslashMask.size() + 5);
      }
      restored += has_escapes ? nlohmann::json::parse('"' + pair + '"').get<std::string>() : pair;
    } else {
      restored += rest.front();
      rest.remove_prefix(1);
    }
  }
  value = std::move(restored);
}

}  // namespace sortie
