#include <rapidcheck.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "render/canvas/compare.hpp"
#include "render/preview/axes.hpp"
#include "render/preview/modes/contact_sheet.hpp"
#include "render/preview/modes/heat_grid.hpp"
#include "render/preview/modes/path_plot.hpp"
#include "render/preview/plots/difference_picture.hpp"
#include "render/preview/plots/divergence_plot.hpp"
#include "render/preview/plots/dodge_plot.hpp"
#include "support/support.hpp"
#include "toy_run.hpp"

using namespace sortie;
using namespace sortie::preview;
using test::ToyRun;
using test::ToyThing;

namespace {

constexpr Color kRed = canvas::rgb(0xff0000);

template <class Mode>
Image bare(Mode mode, ToyRun run, PictureOptions options = {}) {
  Progress silent;
  options.bare = true;
  return mode(run, options, silent);
}

/// The pixels of one colour.
struct Patch {
  int pixels = 0;
  Vec2d middle;
};

Patch patch_of(const Image& image, Color color, int right = 1'000'000) {
  Patch patch;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < std::min(right, image.width()); ++x) {
      if (image.at(x, y) != color) continue;
      ++patch.pixels;
      patch.middle += Vec2d{1.0 * x, 1.0 * y};
    }
  }
  patch.middle = patch.middle / std::max(patch.pixels, 1);
  return patch;
}

double distance_to_step(Vec2d point, Vec2d from, Vec2d to) {
  const Vec2d step = to - from;
  const double along = step == Vec2d{} ? 0 : dot(point - from, step) / dot(step, step);
  return length(from + step * std::clamp(along, 0.0, 1.0) - point);
}

ToyRun toy_scene() {
  ToyRun run;
  run.stage = {.title = "scene", .looks = {{}}};
  run.things = {{{0, 0}, {10, 0}}, {{0, 100}, {10, 0}}};
  return run;
}

}  // namespace

TEST_CASE("a snapshot shows point (x, y) at pixel (x, y) times the scale") {
  ToyRun run;
  run.things = {{{10, 20}, {4, 3}}};
  for (const double scale : {1, 2, 3}) {
    const Image image = bare(snapshot, run, {.scale = scale, .tick = 10});
    CHECK(image.width() == 120 * scale);
    CHECK(image.height() == 100 * scale);
    CHECK(patch_of(image, kRed).middle == Vec2d{50, 50} * scale);
  }
}

TEST_CASE("Unity's space is shifted, scaled and flipped, headings too") {
  ToyRun run;
  run.stage.field = Area{{-3, -5}, {6, 10}};
  run.stage.pixels_per_unit = 10;
  run.stage.y_up = true;
  run.stage.looks[0] = {Role::bullet, BulletShape::needle, 0.6, 0xff0000};
  run.things = {{{1, 2}, {1, 1}}};
  const Image image = bare(snapshot, run, {.tick = 0});
  CHECK((image.width() == 60 && image.height() == 100));
  CHECK(image.at(40, 30) == kRed);
  CHECK(image.at(45, 25) == kRed);
  CHECK(image.at(45, 35).r < 80);
}

TEST_CASE("a ring is hollow, and as wide as its radius") {
  ToyRun run;
  run.stage.looks[0] = {Role::bullet, BulletShape::ring, 10, 0xff0000};
  run.things = {{{50, 50}}};
  const Image image = bare(snapshot, run);
  CHECK(image.at(50, 50).r < 80);
  CHECK(image.at(59, 50) == kRed);
  CHECK(image.at(61, 50).r < 80);
}

TEST_CASE("a snapshot is two thirds through the first time with the most bullets") {
  ToyRun run;
  run.things = {{{10, 10}, {1, 0}, 1, 12}, {{10, 50}, {1, 0}, 6, 9}, {{10, 90}, {1, 0}, 15}};
  CHECK(bare(snapshot, run) == bare(snapshot, run, {.tick = 8}));
  CHECK(bare(snapshot, run) != bare(snapshot, run, {.tick = 7}));
  CHECK(bare(snapshot, run, {.from = 13, .to = 18}) == bare(snapshot, run, {.tick = 17}));
}

TEST_CASE("trails cover their ticks and fade with age") {
  ToyRun run;
  run.things = {{{0, 30}, {5, 0}, 0, 8}, {{0, 50}, {5, 0}}};
  const Image image = bare(trails, run, {.from = 4, .to = 18});
  CHECK(image.at(15, 50) == theme::kGround);
  CHECK(image.at(23, 50).r > theme::kGround.r + 20);
  CHECK(image.at(53, 50).r > image.at(23, 50).r);
  CHECK(image.at(83, 50).r > image.at(53, 50).r);
  CHECK(image.at(90, 50) == kRed);
  CHECK(image.at(100, 50) == theme::kGround);
  CHECK(image.at(38, 30).r > theme::kGround.r + 20);
  CHECK(image.at(43, 40) == theme::kGround);  // No line joins the one that went to the next.
}

TEST_CASE("a path is not drawn across the field where it wraps") {
  ToyRun run;
  run.things = {{{115, 50}, {-110, 0}}};
  run.ticks = 1;
  CHECK(bare(trails, run).at(60, 50) != theme::kGround);
  run.stage.wraps = true;
  CHECK(bare(trails, run).at(60, 50) == theme::kGround);
}

TEST_CASE("the heat grid equals a hit test at every pixel") {
  CHECK(rc::check([] {
    const auto number = [](int min, int max) {
      return *rc::gen::resize(100, rc::gen::inRange(min * 97, max * 97)) / 97.0;
    };
    ToyRun run;
    run.ticks = 4;
    run.stage.field->size = {*rc::gen::element(63.0, 64.0, 70.0), 12};
    run.stage.looks[0].radius = number(0, 5) + 0.001;
    for (const std::int64_t born : {0, 1, 2}) {
      run.things.push_back({{number(-5, 75), number(-5, 17)},
                            {number(-40, 40), number(-6, 6)},
                            born,
                            born + *rc::gen::element(0, 1, 9)});
    }
    Progress silent;
    const View view = field_view(run, {}, silent);
    const HeatGrid grid(run, view, {0, run.ticks}, silent);
    int wrong = 0;
    for (int y = 0; y < view.box.height; ++y) {
      for (int x = 0; x < view.box.width; ++x) {
        int hits = 0;
        for (std::int64_t tick = 0; tick <= run.ticks; ++tick) {
          hits += std::any_of(run.things.begin(), run.things.end(), [&](const ToyThing& thing) {
            return thing.lives_at(tick) &&
                   distance_to_step({1.0 * x, 1.0 * y}, thing.at(std::max(tick - 1, thing.born)),
                                    thing.at(tick)) <= run.stage.looks[0].radius + 2;
          });
        }
        wrong += hits != grid.count(x, y) ? 1 : 0;
      }
    }
    RC_ASSERT(wrong == 0);
  }));
}

TEST_CASE("a heat map leaves safe places dark, and is lighter where it is deadlier") {
  ToyRun run;
  run.things = {{{30, 50}}, {{90, 50}, {}, 15}};
  const Image image = bare(heatmap, run);
  CHECK(image.at(36, 50) == theme::kGround);
  CHECK(image.at(35, 50) == image.at(30, 50));
  CHECK(image.at(90, 50).r > theme::kGround.r + 20);
  CHECK(image.at(30, 50).g > image.at(90, 50).g + 100);
}

TEST_CASE("each cell of a sheet is the snapshot of its tick") {
  ToyRun run;
  run.things = {{{10, 20}, {4, 3}}};
  const auto expect_ticks = [&](const PictureOptions& options, std::array<std::int64_t, 4> ticks) {
    const Image page = bare(sheet, run, options);
    REQUIRE((page.width() == 2 * 132 + 12 && page.height() == 2 * 112 + 12));
    for (int i = 0; i < 4; ++i) {
      Image cell(120, 100);
      cell.paste(page, -12 - i % 2 * 132, -12 - i / 2 * 112);
      CHECK(cell == bare(snapshot, run, {.tick = ticks[i]}));
    }
  };
  expect_ticks({.frames = 4}, {3, 8, 13, 18});
  expect_ticks({.to = 20, .frames = 4}, {5, 10, 15, 20});
  expect_ticks({.from = 2, .to = 11, .frames = 4}, {2, 5, 8, 11});
  expect_ticks({.to = 14, .every = 3}, {3, 6, 9, 12});
  expect_ticks({.to = 4, .frames = 50}, {1, 2, 3, 4});
}

TEST_CASE("a timeline keeps a one-tick spike, and shows it red only over the budget") {
  ToyRun run;
  run.ticks = 8000;
  run.things.assign(10, {{}, {}, 6001, 6001});
  const auto reddest_column = [&](std::int64_t budget) {
    run.stage.max_bullets = budget;
    const Image image = bare(timeline, run);
    for (int x = 0; x < image.width(); ++x) {
      int red = 0;
      for (int y = 0; y < image.height(); ++y) red += image.at(x, y).r > 200 ? 1 : 0;
      if (red > 100) return x;
    }
    return -1;
  };
  CHECK(reddest_column(5) == Approx(70 + 800 * 0.75).margin(1));
  CHECK(reddest_column(10) == -1);
}

TEST_CASE("a picture past the limit is refused before the run is played") {
  ToyRun run;
  Progress silent;
  for (const auto mode : {snapshot, trails, sheet, heatmap, timeline}) {
    CHECK(test::thrown_by([&] { mode(run, {.scale = 137}, silent); }).code == &code::kLimit);
  }
  CHECK(run.tick() == 0);
  CHECK(test::thrown_by([] { ContactSheet({1'000'000'000'000, 9, 9}); }).code == &code::kLimit);
}

TEST_CASE("a plot gives each agent a colour, and draws the debug marks in theirs") {
  ToyRun run = toy_scene();
  run.marks = {{Mark::Type::slot, {100, 50}},
               {Mark::Type::lock, {50, 50}, {-1, 0}},
               {Mark::Type::intent, {150, 50}, {1, 0}}};
  Progress silent;
  const Image image = path_plot(run, {0, run.last_tick()}, silent);
  const auto middle = [&](Color color) { return patch_of(image, color, 778).middle; };
  CHECK(run.tick() == run.ticks);
  // 232 units, with their padding, fill 720 pixels.
  CHECK(middle(theme::kSeries[1]).y - middle(theme::kSeries[0]).y ==
        Approx(100 * 720 / 232.0).margin(1));
  CHECK(middle(theme::kSlot).x == Approx(58 + 360).margin(1));
  CHECK(middle(theme::kLock).x == Approx(58 + 66 * 720 / 232.0 - 20).margin(1));
  CHECK(middle(theme::kIntent).x == Approx(58 + 166 * 720 / 232.0 + 15).margin(1));
}

TEST_CASE("plots survive runs with no size") {
  ToyRun run = toy_scene();
  run.things.resize(GENERATE(0, 1));
  run.ticks = 0;
  Progress silent;
  CHECK(path_plot(run, {0, run.last_tick()}, silent).width() > 0);
  for (const auto mode : {snapshot, trails, sheet, heatmap, timeline}) {
    CHECK(mode(run, {}, silent).width() > 0);
  }
  CHECK(divergence_plot({.parting = Parting{}}).width() > 0);
}

TEST_CASE("a divergence plot shows each trace where it went") {
  const Image image = divergence_plot(
      {.paths = {{"a", {{0, 0}, {50, 0}, {100, -20}}, {{0, 0}, {50, 0}, {100, 20}}}},
       .parting = Parting{1, "a", Vec2d{50, 0}, Vec2d{50, 0}}});
  CHECK(patch_of(image, theme::kActual, 778).middle.y >
        patch_of(image, theme::kExpected, 778).middle.y + 50);
}

TEST_CASE("a difference picture lights the changed pixels and no others") {
  const Image before(40, 40, canvas::rgb(0xffffff));
  Image after = before;
  after.at(20, 9).b = 254;
  const Image lit = difference_picture(before, after);
  CHECK(lit.at(20, 9).r > 3 * lit.at(20, 9).g);
  CHECK(patch_of(lit, lit.at(20, 9)).pixels == 1);
  CHECK(difference_picture(before, after, 1) == difference_picture(before, before));
}

TEST_CASE("dodge plots put the route and the last gap where they are") {
  ToyRun run;
  Progress silent;
  const std::vector<Vec2d> path{{20, 30}, {100, 30}};
  const Image route = route_plot(*run.clone(), {.path = path}, silent);
  const double scale = 560 / 100.0;
  CHECK(patch_of(route, theme::kPlayer, 730).middle.y == Approx(48 + 30 * scale).margin(1));
  const std::vector<Area> gap{{{70, 60}, {10, 10}}};
  const Image trap = trap_plot(run, {.tick = 5, .refuge = gap}, silent);
  CHECK(length(patch_of(trap, theme::kPlayer, 730).middle -
               Vec2d{58 + 75 * scale, 48 + 65 * scale}) < 2);
}

TEST_CASE("axes count in round steps") {
  CHECK(round_step(48) == 50);
  CHECK(round_step(100) == 100);
  CHECK(round_label(round_step(0.011) * 3) == "0.06");
  CHECK(round_values(-7, 20, 5) == std::vector<double>{-5, 0, 5, 10});
  CHECK(round_label(round_values(-0.5, 1, 5)[0]) == "0");
}
