#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// How Godot and Tiled encode the bytes of a layer.

namespace sortie::level {

void append_base64(std::string& text, std::string_view bytes);

/// White space is passed over. Nothing if the text is not base64, or is cut short.
std::optional<std::string> from_base64(std::string_view text);

enum class Compression { none, zlib, gzip, zstd };

std::string compressed(std::string_view bytes, Compression compression);

/// Nothing if the stream is damaged. Unpacking stops one byte past `max`, so memory stays bounded.
std::optional<std::string> decompressed(std::string_view bytes, Compression compression,
                                        std::size_t max);

template <class Word>
Word load_little_endian(const char* bytes) {
  Word word = 0;
  for (std::size_t i = 0; i < sizeof word; ++i) {
    word |= static_cast<Word>(static_cast<Word>(static_cast<unsigned char>(bytes[i])) << (8 * i));
  }
  return word;
}

template <class Word>
void store_little_endian(char* bytes, Word word) {
  for (std::size_t i = 0; i < sizeof word; ++i) bytes[i] = static_cast<char>(word >> (8 * i));
}

inline void append_decimal(std::string& text, std::int64_t number) {
  char digits[20];
  text.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr - digits);
}

/// Calls `take` with each of a list of whole numbers between commas. Returns the offset of the
/// first thing that is not one, or not from `min` to `max`; nothing if all is well.
template <class Take>
std::optional<std::size_t> each_decimal(std::string_view text, std::int64_t min, std::int64_t max,
                                        Take take) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip_space = [&] {
    while (at != end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) ++at;
  };
  for (skip_space(); at != end; skip_space()) {
    std::int64_t number = 0;
    const auto [next, error] = std::from_chars(at, end, number);
    if (error != std::errc() || number < min || number > max) return at - text.data();
    take(number);
    at = next;
    skip_space();
    if (at == end) break;
    if (*at != ',') return at - text.data();
    ++at;
  }
  return {};
}

}  // namespace sortie::level
