#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sortie {

/// Whether a byte is the second or later of a character.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// The nearest offset at or before `offset` that does not cut a character.
constexpr std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continues_character(text[offset])) --offset;
  return offset;
}

std::size_t count_characters(std::string_view text);

/// Appends a code point. A surrogate, or a number past Unicode, becomes U+FFFD.
void append_utf8(std::string& text, char32_t point);

/// How many bytes from the start of `bytes` are UTF-8.
std::size_t valid_utf8_size(std::string_view bytes);

}  // namespace sortie
