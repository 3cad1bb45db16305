#include "trace/decimals.hpp"

#include <catch2/catch.hpp>
#include <cstdio>

#include "sortie/core/random.hpp"

namespace {

std::string with_decimals(double value, int count) {
  std::array<char, sortie::Decimals::kMaxBytes> text{};
  return {text.data(), sortie::Decimals(count).write(value, text.data())};
}

}  // namespace

TEST_CASE("decimals are printf's, but for minus zero") {
  sortie::Random random(5);
  int differences = 0;
  for (int i = 0; i < 200'000; ++i) {
    const int count = i % 10;
    // Binary fractions land exactly on halves, and decimal ones just beside them.
    const double unit = std::array{1.0 / 64, 1e-5, 0.05, 1e-9, 1e7 / 3}[i / 10 % 5];
    const auto bits = static_cast<std::int32_t>(random.next());
    const double value = (bits >> random.next() % 31) * unit;
    std::array<char, 64> expected{};
    std::snprintf(expected.data(), expected.size(), "%.*f", count, value);
    const bool minus_zero = expected[0] == '-' && std::strtod(expected.data(), nullptr) == 0;
    if (with_decimals(value, count) != expected.data() + (minus_zero ? 1 : 0)) ++differences;
  }
  CHECK(differences == 0);
  CHECK(with_decimals(-0.00004, 4) == "0.0000");
  CHECK(with_decimals(-0.0, 9) == "0.000000000");
  CHECK(with_decimals(9999.99996, 4) == "10000.0000");
  CHECK(with_decimals(-1.7e308, 9).size() == 320);
}
