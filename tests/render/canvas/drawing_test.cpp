#include <rapidcheck.h>

#include <array>
#include <catch2/catch.hpp>
#include <set>

#include "formats/image/png.hpp"
#include "render/canvas/canvas.hpp"
#include "render/canvas/compare.hpp"
#include "runtime/math/trig.hpp"
#include "sortie/core/random.hpp"
#include "support/support.hpp"

using namespace sortie;
using namespace sortie::canvas;

namespace {

constexpr Color kBlack = rgb(0x000000);
constexpr Color kWhite = rgb(0xffffff);

/// White ink on black: how many pixels' worth there is, and where its middle lies.
struct Ink {
  double area = 0;
  Vec2d middle;
};

Image drawn(const std::function<void(Canvas&)>& draw, int width = 64, int height = 64) {
  Image image(width, height, kBlack);
  Canvas canvas(image);
  draw(canvas);
  return image;
}

Ink ink_of(const std::function<void(Canvas&)>& draw) {
  const Image image = drawn(draw);
  Ink ink;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      ink.area += image.at(x, y).r / 255.0;
      ink.middle += Vec2d{x + 0.5, y + 0.5} * (image.at(x, y).r / 255.0);
    }
  }
  ink.middle = ink.middle / ink.area;
  return ink;
}

Image written(std::string_view text) {
  return drawn([&](Canvas& canvas) { canvas.text({4, 16}, text, {}); }, 40, 24);
}

}  // namespace

TEST_CASE("a disc has the area and the middle of a circle") {
  CHECK(rc::check([] {
    const Vec2d at{*rc::gen::inRange(2800, 3600) / 100.0, *rc::gen::inRange(2800, 3600) / 100.0};
    const double radius = *rc::gen::inRange(10, 270) / 10.0;
    const Ink ink = ink_of([&](Canvas& canvas) { canvas.disc(at, radius, kWhite); });
    RC_ASSERT(std::abs(std::sqrt(ink.area / kPi) - radius) < 0.01);
    // The measure puts all of a pixel's ink at its middle, which tells on the smallest discs.
    RC_ASSERT(length(ink.middle - at) < 0.01 + 0.02 / radius);
  }));
}

TEST_CASE("strokes have the area that geometry gives") {
  const auto area = [](const auto& draw) { return ink_of(draw).area; };
  const std::array<Vec2d, 3> corner{{{10, 10}, {40, 10}, {40, 50}}};
  const std::array<Vec2d, 3> there_and_back{{{10, 10}, {40, 10}, {20, 10}}};
  CHECK(area([](Canvas& c) {
          c.line({10, 10}, {40, 50}, 4, kWhite);
        }) == Approx(50 * 4 + kPi * 4).epsilon(0.01));
  CHECK(area([](Canvas& c) {
          c.ring({32, 32}, 20, 3, kWhite);
        }) == Approx(2 * kPi * 20 * 3).epsilon(0.01));
  CHECK(area([&](Canvas& c) { c.polyline(corner, 4, kWhite, Ends::flat); }) ==
        Approx(70 * 4 - 4 + kPi).epsilon(0.01));
  CHECK(area([&](Canvas& c) { c.polyline(there_and_back, 4, kWhite); }) ==
        Approx(30 * 4 + kPi * 4).epsilon(0.01));
  CHECK(area([](Canvas& c) {
          c.rounded_box({5, 5, 40, 20}, 6, kWhite);
        }) == Approx(800 - (4 - kPi) * 36).epsilon(0.005));
  CHECK(area([](Canvas& c) { c.dashed_line({0, 9}, {60, 9}, 2, 5, kWhite); }) == Approx(60));
}

TEST_CASE("shapes are cut at the clip, however far they reach") {
  CHECK(ink_of([](Canvas& c) { c.line({-1e12, 20}, {1e12, 20}, 2, kWhite); }).area == 128);
  CHECK(ink_of([](Canvas& c) { c.disc({0, 0}, 1e9, kWhite); }).area == 64 * 64);
  CHECK(ink_of([](Canvas& c) { c.disc({1e300, NAN}, 5, kWhite); }).area == 0);
  CHECK(ink_of([](Canvas& c) { c.glow({-1e300, 1e300}, 5, kWhite); }).area == 0);
  CHECK(ink_of([](Canvas& c) {
          c.clip({10, 10, 8, 4});
          c.disc({12, 12}, 30, kWhite);
          c.glow({12, 12}, 30, kWhite);
        }).area == 32);
}

TEST_CASE("blending follows the over operator") {
  CHECK(over({255, 0, 0, 128}, rgb(0x0000ff)) == Color{128, 0, 127, 255});
  CHECK(over({10, 20, 30, 100}, {}) == Color{10, 20, 30, 100});
  CHECK(over({255, 255, 255, 128}, {0, 0, 0, 128}) == Color{170, 170, 170, 192});
}

TEST_CASE("every ASCII character has a shape of its own") {
  std::set<std::string> shapes;
  for (char c = ' '; c <= '~'; ++c) shapes.insert(encode_png(written(std::string(1, c))));
  shapes.insert(encode_png(written("敵")));
  CHECK(shapes.size() == 96);
}

TEST_CASE("each letter of other scripts has a shape of its own") {
  const std::vector<std::string> letters{"ボ", "ホ", "あ", "敵", "弾", "们", "龍", "한",
                                         "Ж",  "я",  "ї",  "Ω",  "λ",  "ά",  "ł",  "ễ"};
  std::set<std::string> shapes{encode_png(written(" ")), encode_png(written("\U0010fffd"))};
  for (const std::string& letter : letters) {
    CHECK(can_spell(letter));
    shapes.insert(encode_png(written(letter)));
  }
  CHECK(shapes.size() == letters.size() + 2);
}

TEST_CASE("a capital is as tall as its font says, and a letter keeps its hole") {
  const auto inked = [](std::string_view text) {
    Image image(80, 80);
    Canvas(image).text({10, 60}, text, {.font = {.size = 40}});
    return image;
  };
  const auto rows_with_ink = [](Image image) {
    int rows = 0;
    for (int y = 0; y < image.height(); ++y) {
      rows += std::ranges::any_of(image.row(y), [](Color pixel) { return pixel.a > 127; }) ? 1 : 0;
    }
    return rows;
  };
  CHECK(rows_with_ink(inked("П")) == Approx(40).margin(1));
  CHECK(rows_with_ink(inked("H")) == Approx(40).margin(1));
  CHECK(inked("口").row(40)[37].a == 0);
  CHECK(inked("■").row(45)[37].a == 255);
}

TEST_CASE("text outside the fonts degrades, a box for each character") {
  CHECK(can_spell("Éclair Ñandú"));
  CHECK(written("é") != written("e"));
  CHECK(can_spell("Ａ１"));
  CHECK(text_width("か\u3099", {}) == text_width("が", {}));
  CHECK_FALSE(can_spell("אב"));
  CHECK(written("אב") == written("ก\U0010fffd"));
  CHECK(text_width("אב", {}) == 2 * text_width("\x01", {}));
}

TEST_CASE("fitted text fits, and keeps both ends") {
  const std::string name = "a-very-long-name-ボス-of-a-boss-phase-2.json";
  for (int width = 0; width < 300; ++width) {
    CHECK(text_width(fitted_text(name, {}, width), {}) <= width);
  }
  CHECK(fitted_text(name, {}, 400) == name);
  CHECK_THAT(fitted_text(name, {}, 120), Catch::StartsWith("a-very") && Catch::EndsWith("2.json"));
}

TEST_CASE("a PNG gives back its pixels") {
  CHECK(rc::check([](bool opaque) {
    const int width = *rc::gen::inRange(1, 9);
    Image image(width, *rc::gen::inRange(1, 9));
    for (Color& pixel : image.pixels()) {
      const auto bits = *rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>());
      pixel = rgb(bits);
      if (!opaque) pixel.a = bits >> 24;
    }
    RC_ASSERT(decode_png(encode_png(image), "a.png") == image);
  }));
}

TEST_CASE("a PNG cut short or damaged anywhere is refused by name") {
  const std::string whole = encode_png(written("ab"));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    CHECK(test::thrown_by([&] { decode_png(whole.substr(0, at), "a.png"); }).file == "a.png");
    CHECK(test::thrown_by([&] { decode_png(damaged, "a.png"); }).file == "a.png");
  }
}

TEST_CASE("the size limit is 16,384 px a side") {
  CHECK(Image(16'384, 1).width() == 16'384);
  CHECK(test::thrown_by([] { Image(1, 16'385); }).code == &code::kLimit);
  CHECK(test::thrown_by([] { Image(0, 5); }).code == &code::kLimit);
  CHECK_THAT(test::thrown_by([] { Image(1'000'000'000, 1'000'000'000); }).message,
             Catch::Contains("16,384"));
}

TEST_CASE("a comparison finds the first, the worst and the box of the changes") {
  const Image before(10, 8, kBlack);
  Image after = before;
  after.at(6, 2).g = 3;
  after.at(1, 5).b = 90;
  const ImageDifference found = compare_images(before, after);
  CHECK(found.changed == 2);
  CHECK((found.first.x == 6 && found.first.y == 2));
  CHECK((found.worst.x == 1 && found.worst.y == 5 && found.worst_distance == 90));
  CHECK((found.min.x == 1 && found.min.y == 2 && found.max.x == 6 && found.max.y == 5));
  CHECK(compare_images(before, after, 3).changed == 1);
  CHECK(compare_images(before, Image(8, 9, kBlack), 255).changed == 2 * 8 + 8);
  CHECK(compare_images(Image(2, 2, {1, 2, 3, 0}), Image(2, 2)).changed == 0);
}

TEST_CASE("small shapes and large ones give the same pixels") {
  Random random(11);
  for (int i = 0; i < 200; ++i) {
    const Vec2d middle{70.0 * random.unit() - 3, 70.0 * random.unit() - 3};
    std::array<Vec2d, 5> corners;
    for (Vec2d& corner : corners)
      corner = middle + Vec2d{random.signed_unit(), random.signed_unit()} * 9;
    const Color color = faded(kWhite, i % 2 == 0 ? 1 : 0.6);
    Outline small;
    small.add_polygon(corners);
    // A polygon with no area makes the shape a large one.
    Outline large = small;
    large.add_polygon(std::array<Vec2d, 2>{{{0, 0}, {64, 0}}});
    large.add_polygon(std::array<Vec2d, 2>{{{0, 64}, {64, 64}}});

    CHECK(drawn([&](Canvas& canvas) { canvas.fill(small, color); }) ==
          drawn([&](Canvas& canvas) { canvas.fill(large, color); }));
  }
}

TEST_CASE("a shape blends as the over operator does, at every alpha") {
  Random random(13);
  for (int alpha = 0; alpha < 256; ++alpha) {
    const Color ground = rgb(random.next() >> 8);
    Color ink = rgb(random.next() >> 8);
    ink.a = static_cast<std::uint8_t>(alpha);
    Image image(1, 1, ground);
    Canvas(image).box({0, 0, 1, 1}, ink);
    CHECK(image.at(0, 0) == over(ink, ground));
  }
}

TEST_CASE("a shape that overlaps itself very often is still filled") {
  // Small and large shapes are summed in different ways.
  for (const double width : {4.0, 600.0}) {
    const std::array<Vec2d, 4> corners{{{0, 0}, {width, 0}, {width, 2}, {0, 2}}};
    Outline outline;
    for (int i = 0; i < 32'768; ++i) outline.add_polygon(corners);
    CHECK(drawn([&](Canvas& canvas) { canvas.fill(outline, kWhite); }, 600, 2).at(1, 1) == kWhite);
  }
}
