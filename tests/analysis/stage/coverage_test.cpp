#include "analysis/stage/coverage.hpp"

#include <catch2/catch.hpp>

#include "analysis/stage/budgets.hpp"
#include "support/stages.hpp"

namespace sortie::stage {
namespace {

/// Phases of 90 and 120 ticks, in a stage of 60. Damage can end the first.
std::shared_ptr<const Model> boss_of(test::Workspace& space, const std::string& more_events = {}) {
  return test::stage_from(space, R"({"ticks": 60, "enemies": [{"enemyId": 1}], "queue": [
      {"tick": 0, "type": "spawn", "entryId": "boss", "enemyId": 1, "x": 192, "y": 96},
      {"type": "phase", "entryId": "boss", "phaseId": "one", "untilTicks": 90, "untilDurability": 0.5},
      {"type": "phase", "entryId": "boss", "phaseId": "two", "untilTicks": 120})" +
                                     more_events + "]}");
}

TEST_CASE("a planned run goes on until every phase has timed out") {
  test::Workspace space;
  const Coverage coverage = plan_coverage(boss_of(space), true);
  REQUIRE(coverage.runs.size() == 1);
  const PlannedRun& run = coverage.runs[0];
  CHECK(run.ticks == 90 + 120);
  CHECK(run.verse_at(90)->id == "one");
  CHECK(run.verse_at(91)->id == "two");
  CHECK(run.verse_at(211) == nullptr);
  CHECK(coverage.unreached.empty());
}

TEST_CASE("a run that may not go on names the phases that it misses") {
  test::Workspace space;
  const Coverage coverage = plan_coverage(boss_of(space), false);
  CHECK(coverage.runs.at(0).ticks == 60);
  CHECK(coverage.unreached == std::vector<std::string>{"two"});
}

TEST_CASE("a phase that a despawn cuts off gets a run that skips to it") {
  test::Workspace space;
  const auto model = boss_of(space, R"(, {"tick": 50, "type": "despawn", "entryId": "boss"})");
  const Coverage coverage = plan_coverage(model, true);
  REQUIRE(coverage.runs.size() == 2);
  CHECK(coverage.runs[1].verses.back().id == "two");
  CHECK(coverage.runs[1].verses.back().start == 1);
  CHECK(model_for(*model, coverage.runs[1])->phases[0].ticks == 1);
}

TEST_CASE("a budget may be met, and breaks at the first tick above it") {
  // A bullet at ticks 1, 11, 21 and 31, and none leaves the field.
  const auto findings = [](double max_bullets) {
    test::Workspace space;
    const auto model = test::falling_bullets(space, 10, 40);
    model->budgets.bullets = Budget{max_bullets};
    model->budgets.bullet_speed = Budget{4};
    World world(model);
    BudgetWatch watch;
    while (world.tick() < model->ticks) {
      REQUIRE(world.step() == Status::ok);
      watch.watch(world);
    }
    Diagnostics found;
    watch.report(space.files, found);
    return found.sorted();
  };
  CHECK(findings(4).empty());
  REQUIRE(findings(2).size() == 1);
  CHECK_THAT(findings(2)[0].message,
             Catch::Contains("3 bullets are alive") && Catch::Contains("tick 21"));
}

}  // namespace
}  // namespace sortie::stage
