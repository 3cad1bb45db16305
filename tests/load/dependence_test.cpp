#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "formats/json/json.hpp"
#include "load/stage/load.hpp"
#include "runtime/stage/world.hpp"
#include "support/support.hpp"

namespace sortie::stage {
namespace {

int up_to(int max) { return *rc::gen::resize(100, rc::gen::inRange(0, max + 1)); }

std::string any_gun_row(int id) {
  std::string row = fmt::format(
      R"({{"gunId": {}, "shotTimeInterval": 23, "bulletSpeedDefault": {}, "bulletLifetime": {})",
      id, 4 + up_to(20), 8 + up_to(20));
  for (const char* field :
       {R"("aim": "shot")", R"("bulletHomingSpeed": 4)", R"("shotAngularRandomize": 50)",
        R"("shotOffsetRandomize": [9, 9])", R"("bulletBounces": 1)", R"("bulletLength": 40)",
        R"("shotAngle": "bearing")", R"x("shotWays": "(x < 99) + (facing < 9) == 1 ? 0 : 1")x",
        R"x("bulletAngle": "rand(0, 50)")x", R"("bulletTailTicks": 2)",
        R"("bulletOrbitSpeed": 3, "bulletAttached": true)"}) {
    if (up_to(5) == 0) row += fmt::format(", {}", field);
  }
  if (up_to(3) > 0) row += fmt::format(R"(, "childGun": {})", 1 + up_to(3));
  if (id < 4 && up_to(3) == 0) row += fmt::format(R"(, "trailGun": {})", id + 1);
  return row + "}";
}

TEST_CASE("a sweep that is called certain happens wherever the player goes") {
  std::int64_t certain = 0;
  std::int64_t unlike = 0;
  REQUIRE(rc::check([&] {
    test::Workspace space;
    const std::string text = fmt::format(
        R"({{"guns": [{}, {}, {}, {}], "enemies": [{{"enemyId": 1, "contactDamage": 1}}], "queue": [
        {{"tick": 0, "type": "spawn", "entryId": "a", "enemyId": 1, "x": 100, "y": 100}},
        {{"tick": 0, "type": "spawn", "entryId": "b", "enemyId": 1, "x": 300, "y": 100, "motion": [{}]}},
        {{"tick": 0, "type": "arm", "entryId": "a", "gunId": 1}}, {{"tick": 3, "type": "arm", "entryId": "b", "gunId": 2}}]}})",
        any_gun_row(1), any_gun_row(2), any_gun_row(3), any_gun_row(4),
        up_to(1) == 0 ? "" : R"({"type": "attracted", "target": "player", "acceleration": 0.1})");
    const Node root = space.json(text);
    const auto model = std::make_shared<const Model>(
        load_stage({*root.span().source, root, space.files, space.diagnostics}));
    RC_ASSERT(!space.diagnostics.has_errors());
    World left(model);
    World right(model);
    std::vector<SweptShape> ours;
    std::vector<SweptShape> theirs;
    for (int tick = 0; tick < 90; ++tick) {
      RC_ASSERT(left.step({10, 20}) == Status::ok && right.step({370, 440}) == Status::ok);
      left.swept_shapes(ours);
      right.swept_shapes(theirs);
      for (const SweptShape& shape : ours) {
        const bool is_there = std::ranges::any_of(theirs, [&](const SweptShape& other) {
          return other.to == shape.to && other.move == shape.move && other.beam == shape.beam;
        });
        RC_ASSERT(is_there || !shape.certain);
        certain += shape.certain ? 1 : 0;
        unlike += is_there ? 0 : 1;
      }
    }
  }));
  CHECK(certain > 10'000);
  CHECK(unlike > 10'000);
}

}  // namespace
}  // namespace sortie::stage
