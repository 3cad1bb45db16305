#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sortie {

/// Writes numbers with a fixed count of decimals: the digits of `printf("%.*f")`, several times
/// sooner, and never a minus sign on zero.
class Decimals {
 public:
  /// The most bytes that `write` touches.
  static constexpr std::size_t kMaxBytes = 330;

  /// 0 to 9.
  explicit constexpr Decimals(int count) : count_(count) {
    for (int i = 0; i < count; ++i) scale_ *= 10;
  }

  /// Returns the end of what it wrote.
  char* write(double value, char* out) const {
    const double scaled = std::abs(value) * scale_;
    const double rounded = (scaled + 0x1p52) - 0x1p52;
    // Rounding the product cannot carry it past a half, but it can land on one.
    if (!(scaled < 99'999'999.5) || std::abs(rounded - scaled) == 0.5 || count_ > 7) {
      return write_exactly(value, out);
    }
    const auto units = static_cast<std::uint32_t>(rounded);
    *out = '-';
    out += static_cast<int>(value < 0) & static_cast<int>(units != 0);

    const std::uint64_t digits =
        kFourDigits[units / 10'000] | std::uint64_t{kFourDigits[units % 10'000]} << 32;
    const int whole = 8 - count_;
    const int zeros = std::countr_zero(digits | std::uint64_t{1} << (whole - 1) * 8) / 8;
    const std::uint64_t text = digits + 0x3030303030303030;
    put(text >> zeros * 8, out);
    out += whole - zeros;
    if (count_ == 0) return out;
    *out = '.';
    put(text >> whole * 8, out + 1);
    return out + 1 + count_;
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  /// A digit a byte, the first in the lowest.
  static const std::array<std::uint32_t, 10'000> kFourDigits;

  static void put(std::uint64_t bytes, char* out) { std::memcpy(out, &bytes, sizeof bytes); }
  char* write_exactly(double value, char* out) const;

  int count_;
  double scale_ = 1;
};

}  // namespace sortie
