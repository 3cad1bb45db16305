#include "formats/source/escape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/utf8.hpp"
#include "os/platform.hpp"

namespace sortie::report {
namespace {

constexpr std::string_view kReplacement = "\ufffd";

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

// The size of a character at the start of `text` that a terminal would obey or XML would refuse.
std::size_t unprintable_size(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < ' ' || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2 && byte(1) < 0xa0) return 2;
  const bool surrogate = byte(0) == 0xed && byte(1) >= 0xa0;
  return surrogate || text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf") ? 3 : 0;
}

std::string printable(std::string_view text, std::string_view controls_kept) {
  std::string out;
  while (!text.empty()) {
    const std::size_t valid = valid_utf8_size(text);
    for (std::size_t i = 0; i < valid;) {
      const std::size_t size = unprintable_size(text.substr(i));
      const bool kept = size == 0 || controls_kept.find(text[i]) != std::string_view::npos;
      out += kept ? text.substr(i, 1) : kReplacement;
      i += kept ? 1 : size;
    }
    if (valid < text.size()) out += kReplacement;
    text.remove_prefix(std::min(text.size(), valid + 1));
  }
  return out;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string out;
  for (const char c : printable(text, "\t\n")) {
    switch (c) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '"':
        out += "&quot;";
        break;
      case '\'':
        out += "&#39;";
        break;
      default:
        out += c;
    }
  }
  return out;
}

std::string markdown_code(std::string_view text) {
  const std::string line = escape_line(text);
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : line) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  const std::string fence(longest + 1, '`');
  // A reader takes one space off each end.
  const bool is_padded = longest > 0 || line.empty() || line.starts_with(' ');
  return is_padded ? fence + " " + line + " " + fence : fence + line + fence;
}

std::string escape_url(std::string_view path) {
  std::string out;
  for (const char c : path) {
    const bool plain =
        is_letter_or_digit(c) || std::string_view("/-._~").find(c) != std::string::npos;
    out += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return out;
}

namespace {

std::string escape_powershell(std::string_view word) {
  const auto is_plain = [](char c) {
    return is_letter_or_digit(c) || std::string_view("/-._=+").find(c) != std::string::npos;
  };
  // It would cut "-o.png" in two at the dot.
  const bool is_cut = word.starts_with('-') && word.find('.') != std::string::npos;
  if (!word.empty() && !is_cut && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string out = "'";
  for (const char c : word) {
    out += c;
    // Curly quotes end a string too.
    for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201a", "\u201b"}) {
      if (out.ends_with(quote)) out += quote;
    }
  }
  return out + "'";
}

}  // namespace

std::string escape_shell(std::string_view word) {
  if (os::kIsWindows) return escape_powershell(word);
  const auto is_plain = [](char c) {
    return is_letter_or_digit(c) || std::string_view("/-._,:=+@%").find(c) != std::string::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  std::string out = "'";
  for (const char c : word) out += c == '\'' ? R"('\'')" : std::string(1, c);
  return out + "'";
}

std::string escape_line(std::string_view text) {
  std::string line = printable(text, "\t");
  std::replace(line.begin(), line.end(), '\t', ' ');
  return line;
}

}  // namespace sortie::report
