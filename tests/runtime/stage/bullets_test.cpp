#include "runtime/stage/bullets.hpp"

#include <rapidcheck.h>

#include <catch2/catch.hpp>

namespace sortie::stage {
namespace {

TEST_CASE("closing the gaps keeps each bullet's columns together") {
  REQUIRE(rc::check([](const std::vector<std::pair<bool, bool>>& plan) {
    Bullets bullets;
    std::vector<std::uint64_t> survivors;
    for (const auto& [accelerates, removed] : plan) {
      const std::uint32_t row = bullets.rows();
      bullets.add({1.0 * row, 0}, {0, 1.0 * row}, {.number = row});
      if (accelerates) bullets.accelerate_newest({0, 1});
      removed ? bullets.remove(row) : survivors.push_back(row);
    }
    std::vector<std::uint32_t> rows;
    bullets.compact(rows);
    bullets.advance(bullets.rows(), {}, rows);
    RC_ASSERT(bullets.rows() == survivors.size());
    for (std::uint32_t row = 0; row < bullets.rows(); ++row) {
      const auto was = static_cast<double>(survivors[row]);
      const Vec2d expected{was, was + (plan[survivors[row]].first ? 1 : 0)};
      RC_ASSERT(bullets.tag(row).number == survivors[row]);
      RC_ASSERT(bullets.position(row) == expected);
    }
  }));
}

}  // namespace
}  // namespace sortie::stage
