#include <catch2/catch.hpp>

#include "formats/source/text.hpp"

namespace sortie {
namespace {

TEST_CASE("numbers are read whole or not at all") {
  CHECK(parse_number(" +1.5e2 ") == 150);
  CHECK(parse_integer("010") == 10);
  CHECK(parse_integer("3.0") == 3);
  CHECK(parse_integer("9223372036854775807") == INT64_MAX);
  for (const char* bad : {"", "1,5", "0x10", "nan", "inf", "1e999", "+-1", "2px"}) {
    CHECK_FALSE(parse_number(bad));
  }
  CHECK_FALSE(parse_integer("1.5"));
  CHECK(with_commas(-1234567) == "-1,234,567");
  CHECK(with_commas(-100) == "-100");
}
}  // namespace
}  // namespace sortie
