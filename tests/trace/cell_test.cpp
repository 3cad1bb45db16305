#include "trace/cell.hpp"

#include <catch2/catch.hpp>
#include <cmath>

#include "formats/source/text.hpp"
#include "sortie/core/random.hpp"

using namespace sortie;

TEST_CASE("a cell reads as its own text does, whatever follows it") {
  constexpr std::string_view kBytes = "0123456789012345678901234567890123456789..-e,\xff";
  Random random(3);
  int numbers = 0;
  int differences = 0;
  for (int i = 0; i < 100'000; ++i) {
    const std::size_t size = random.next() % 20;
    std::string bytes(size + TraceCell::kSpareBytes, ' ');
    for (char& c : bytes) c = kBytes[random.next() % kBytes.size()];
    const TraceCell cell(bytes.data(), size);
    if (const double value = cell.short_decimal(); !std::isnan(value)) {
      ++numbers;
      differences += value == parse_number(cell) ? 0 : 1;
    }
    std::string other = bytes;
    const std::size_t changed = random.next() % other.size();
    other[changed] = 'x';
    differences += cell.is_spelt_as({other.data(), size}) == (changed >= size) ? 0 : 1;
  }
  CHECK(differences == 0);
  CHECK(numbers > 20'000);
}
