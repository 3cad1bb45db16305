#include "analysis/dodge/dodge.hpp"

#include <catch2/catch.hpp>

#include "analysis/dodge/cell_set.hpp"
#include "analysis/dodge/moves.hpp"
#include "support/stages.hpp"

namespace sortie::dodge {
namespace {

Answer decided(const Question& question) {
  Workers workers(1);
  Progress silent;
  return decide(question, workers, silent);
}

TEST_CASE("a resting player is hit when the bullet's edge arrives") {
  test::Workspace space;
  const auto model = test::falling_bullets(space, 1000, 100);
  const Path rest{{192, 400}};
  // 96 + 4 (t - 1) >= 400 - 2 - 3 - clearance.
  CHECK(replay({model}, rest).hit == 76);
  CHECK(replay({.model = model, .clearance = 10}, rest).hit == 74);
  // The bullet's last step in reach starts at y = 404, in tick 79.
  CHECK(replay({.model = model, .safe_until = 79}, rest).hit == std::nullopt);
}

TEST_CASE("a graze is the gap between the edges, as the bullet passes") {
  test::Workspace space;
  const auto model = test::falling_bullets(space, 1000, 100);
  model->player.start = {212, 398};
  const std::optional<Graze> graze = closest_graze({model}, Path(101, model->player.start));
  REQUIRE(graze);
  CHECK(graze->clearance == Approx(20 - 2 - 3).margin(1.0 / 1024));
  CHECK(graze->tick == 77);  // From y = 396 to 400.
}

TEST_CASE("a bullet is dodgeable only by a player who is quick enough") {
  test::Workspace space;
  const auto model = test::falling_bullets(space, 1000, 100);
  model->bullets[model->guns[0].bullet].radius = 98;
  // A reach of 100 px, which passes the player's row at tick 77.
  model->player.speed = model->player.focus_speed = 0.5;
  CHECK(decided({model}).verdict == Verdict::impossible);

  model->player.speed = 2;
  const Answer answer = decided({model});
  REQUIRE(answer.verdict == Verdict::dodgeable);
  REQUIRE(answer.path.size() == 101);
  for (std::size_t tick = 1; tick < answer.path.size(); ++tick) {
    CHECK(length(answer.path[tick] - answer.path[tick - 1]) <= 2 + 1e-9);
    const Vec2d bullet{192, 96 + 4 * (static_cast<double>(tick) - 1)};
    CHECK(length(answer.path[tick] - bullet) >= 100);
  }
}

TEST_CASE("the player has eight moves for each distinct speed, and rest") {
  const std::vector<Vec2d> moves = moves_of({.speed = 4, .focus_speed = 2});
  REQUIRE(moves.size() == 17);
  for (std::size_t index = 0; index < moves.size(); ++index)
    CHECK(length(moves[index]) == Approx(index == 0 ? 0 : index <= 8 ? 4 : 2));
  CHECK(moves_of({.speed = 4, .focus_speed = 4}).size() == 9);
  CHECK(moves_of({}).size() == 1);
}

TEST_CASE("a cell set loses exactly the cells near a segment") {
  const CellGrid grid({.size = {150, 40}}, 1);  // A row spans three words.
  const Vec2d from{50.2, 5.1};
  const Vec2d along{80, 20};
  CellSet cells(grid);
  cells.add(grid.all());
  cells.remove_near(from, from + along, 6.3, grid.all());
  int wrong = 0;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const Vec2d offset = Vec2d{column + 0.5, row + 0.5} - from;
      const double share = std::clamp(dot(offset, along) / dot(along, along), 0.0, 1.0);
      wrong += cells.has(column, row) == (length(offset - along * share) > 6.3) ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("shifted cells cross words, and stop at the field's edge") {
  const CellGrid grid({.size = {150, 40}}, 1);
  const auto only = [&](Block block) {
    CellSet cells(grid);
    cells.add(block);
    return cells;
  };
  const auto shifted = [&](Block block, Block shift) {
    CellSet cells(grid);
    cells.add_shifted(only(block), shift);
    return cells;
  };
  CHECK(shifted({{62, 63}, {5, 5}}, {{-1, 3}, {0, 1}}) == only({{61, 66}, {5, 6}}));
  CHECK(shifted({{148, 148}, {1, 1}}, {{4, 4}, {-4, -4}}) == only({{149, 149}, {0, 0}}));
}

}  // namespace
}  // namespace sortie::dodge
