#include "formats/json/json_comments.hpp"

#include <algorithm>

#include "formats/source/diagnostics.hpp"

namespace sortie {
namespace {

/// The offset of the closing quote, or of the end of the line if there is none.
std::size_t string_end(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at;
}

/// The offset just past the comment that starts at `at`; `at` itself if none does.
std::size_t comment_end(const Source& source, std::size_t at) {
  const std::string_view text = source.bytes();
  if (text.substr(at, 2) == "//") return std::min(text.size(), text.find_first_of("\r\n", at));
  if (text.substr(at, 2) != "/*") return at;
  const std::size_t close = text.find("*/", at + 2);
  if (close == std::string_view::npos) {
    fail(code::kSyntax, source.span(at, at + 2), "this comment is never closed", "end it with */");
  }
  return close + 2;
}

}  // namespace

std::string as_strict_json(const Source& source) {
  std::string text(source.bytes());
  char last = '[';              // The last byte that was neither white space nor in a comment.
  char* spare_comma = nullptr;  // That byte, if it is a comma after a value.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (static_cast<unsigned char>(c) <= ' ') continue;
    if (const std::size_t end = c == '/' ? comment_end(source, at) : at; end > at) {
      std::fill_n(&text[at], end - at, ' ');
      at = end - 1;
      continue;
    }
    if (spare_comma != nullptr && (c == ']' || c == '}')) *spare_comma = ' ';
    const bool follows_value = last != '[' && last != '{' && last != ',' && last != ':';
    spare_comma = c == ',' && follows_value ? &text[at] : nullptr;
    last = c;
    if (c == '"') at = string_end(text, at);
  }
  return text;
}

}  // namespace sortie
