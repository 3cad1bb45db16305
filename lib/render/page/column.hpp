#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sortie::page {

/// Whole numbers and text, packed for `assets/column.js` to read. A number takes a byte for each
/// seven bits, lowest first, and must be below 2^52 to be exact in JavaScript.
struct Column {
  std::string bytes;

  void add_count(std::uint64_t count) {
    for (; count >= 0x80; count >>= 7) bytes += static_cast<char>(count | 0x80);
    bytes += static_cast<char>(count);
  }
  /// The lowest bit is the sign.
  void add_signed(std::int64_t number) { add_count(number < 0 ? -2 * number - 1 : 2 * number); }
  /// The length, and then the bytes.
  void add_bytes(std::string_view text) {
    add_count(text.size());
    bytes += text;
  }
};

}  // namespace sortie::page
