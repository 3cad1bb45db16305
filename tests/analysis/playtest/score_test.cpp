#include "analysis/playtest/score.hpp"

#include <catch2/catch.hpp>
#include <cmath>

#include "support/stages.hpp"

namespace sortie::playtest {
namespace {

TEST_CASE("runs of one length get Student's interval for their mean") {
  const Score few = score_of(std::vector<Exposure>{{4, 1}, {6, 1}, {8, 1}});
  CHECK(few.hits_per_minute == 6);
  // The standard deviation is 2, and t is 4.303 for 2 degrees of freedom.
  CHECK(few.interval->high == Approx(6 + 4.303 * 2 / std::sqrt(3)).epsilon(1e-4));

  std::vector<Exposure> runs(5, {0, 0.5});
  runs.resize(10, {2, 0.5});
  const Score many = score_of(runs);
  CHECK(many.clear_rate == 0.5);
  // Rates of 0 and 4 have a standard error of 2/3, and t is 2.262 for 9 degrees of freedom.
  CHECK(many.interval->low == Approx(2 - 2.262 * 2 / 3).margin(1e-3));
}

TEST_CASE("no hit gives the rule of three, and one run gives no interval") {
  const Score clear = score_of(std::vector<Exposure>(4, {0, 1.5}));
  CHECK(clear.interval->low == 0);
  CHECK(clear.interval->high == 3.0 / 6);
  CHECK_FALSE(score_of(std::vector<Exposure>{{3, 2}}).interval);
}

TEST_CASE("a hit on a verse's last tick belongs to that verse") {
  stage::Model model;
  model.tick_rate = 60;
  model.verses = {{"a", 0}, {"b", 1800}};
  const std::vector<Attempt> runs{
      {.ticks = 5400,
       .scored_ticks = 5400,
       .hits = {{1800, {}, {.gun = 0}}, {1801, {}, {.gun = 1}}, {5400, {}, {.gun = 1}}},
       .stretches = {{0, 0, 1800}, {1, 1800, 5400}}}};
  const Scores scores = scores_of(model, runs);
  CHECK(scores.whole.hits_per_minute == 3 / 1.5);
  CHECK(scores.verses.at(0).score.hits == 1);
  CHECK(scores.verses.at(1).score.hits_per_minute == 2);
  CHECK(scores.culprits.at(0).culprit.gun == 1);
}

TEST_CASE("a skill's limits are times, so they follow the tick rate") {
  // An average player reacts in a quarter of a second.
  CHECK(limits_of(Skill::average, 60).reaction == 15);
  CHECK(limits_of(Skill::average, 120).reaction == 30);
  CHECK(limits_of(Skill::average, 1).reaction == 1);
}

TEST_CASE("safe ticks hide the hits that follow one") {
  test::Workspace space;
  const auto model = test::falling_bullets(space, 20, 180);
  model->player.speed = model->player.focus_speed = 0;
  // Bullets arrive at ticks 76, 96, ... 176.
  const Attempt run = play_attempt(model, {limits_of(Skill::average, 60), 40});
  CHECK(run.touches == 6);
  REQUIRE(run.hits.size() == 2);
  CHECK(run.hits[0].tick == 76);
  CHECK(run.hits[1].tick == 136);
}

TEST_CASE("the bot steps aside from a bullet, unless it reacts too late") {
  test::Workspace space;
  const auto model = test::falling_bullets(space, 1000, 100);
  Rules rules{{.reaction = 15, .input_gap = 3, .look_ahead = 30, .attention = 5}};
  CHECK(play_attempt(model, rules).hits.empty());
  rules.limits.reaction = 80;  // The bullet takes 75 ticks.
  CHECK(play_attempt(model, rules).hits.size() == 1);
}

}  // namespace
}  // namespace sortie::playtest
