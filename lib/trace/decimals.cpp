#include "trace/decimals.hpp"

#include <algorithm>
#include <charconv>

namespace sortie {

const std::array<std::uint32_t, 10'000> Decimals::kFourDigits = [] {
  std::array<std::uint32_t, 10'000> table{};
  for (std::uint32_t n = 0; n < table.size(); ++n) {
    table[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

char* Decimals::write_exactly(double value, char* out) const {
  char* end = std::to_chars(out, out + kMaxBytes, value, std::chars_format::fixed, count_).ptr;
  const bool minus_zero =
      *out == '-' && std::all_of(out + 1, end, [](char c) { return c == '0' || c == '.'; });
  return minus_zero ? std::copy(out + 1, end, out) : end;
}

}  // namespace sortie
