#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

namespace sortie {

/// The text of a cell in a `TraceReader`, which keeps spare bytes after it. So it can be read eight
/// bytes at a time, whatever its length.
class TraceCell : public std::string_view {
 public:
  static constexpr std::size_t kSpareBytes = 8;

  TraceCell(const char* text, std::size_t size) : std::string_view(text, size) {}

  [[nodiscard]] bool is_spelt_as(TraceCell other) const {
    if (size() != other.size()) return false;
    if (size() >= 8) return word_at(0) == other.word_at(0) && (size() == 8 || compare(other) == 0);
    return ((word_at(0) ^ other.word_at(0)) & ~(~std::uint64_t{0} << size() * 8)) == 0;
  }

  /// A number as traces write it, and NaN for any other text. It is several times as fast as
  /// `parse_number`, and gives the same but for the sign of a zero: 15 digits and their power of
  /// ten are both exact, so the division rounds once.
  [[nodiscard, gnu::always_inline]] double short_decimal() const {
    static constexpr std::array<std::int64_t, 9> kPowers{
        1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    constexpr double kOther = std::numeric_limits<double>::quiet_NaN();
    const std::size_t sign = starts_with('-') ? 1 : 0;
    const std::uint64_t head = word_at(sign) ^ kEachByte * '0';
    const std::size_t whole = std::min<std::size_t>(leading_digits(head), size() - sign);
    if (whole == 0 || whole == 8) return kOther;
    std::int64_t digits = value_of(head, whole);
    std::size_t decimals = 0;
    if (const std::size_t point = sign + whole; point < size()) {
      const std::uint64_t tail = word_at(point + 1) ^ kEachByte * '0';
      decimals = size() - point - 1;
      if (data()[point] != '.' || decimals == 0 || leading_digits(tail) < decimals) return kOther;
      digits = digits * kPowers[decimals] + value_of(tail, decimals);
    }
    return static_cast<double>(sign != 0 ? -digits : digits) /
           static_cast<double>(kPowers[decimals]);
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr std::uint64_t kEachByte = 0x0101010101010101;

  [[nodiscard]] std::uint64_t word_at(std::size_t offset) const {
    std::uint64_t word = 0;
    std::memcpy(&word, data() + offset, sizeof word);
    return word;
  }

  /// How many of the lowest bytes are below 10.
  static std::size_t leading_digits(std::uint64_t bytes) {
    return std::countr_zero((bytes | (bytes + kEachByte * (0x80 - 10))) & kEachByte * 0x80) / 8;
  }

  /// The number that the lowest 1 to 8 bytes spell. Digits are joined in pairs, fours and eights.
  static std::int64_t value_of(std::uint64_t bytes, std::size_t count) {
    bytes <<= (8 - count) * 8;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
    return static_cast<std::uint32_t>(bytes * 10'000 + (bytes >> 32));
  }
};

}  // namespace sortie
