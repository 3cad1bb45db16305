#include "load/track_file.hpp"

#include <catch2/catch.hpp>

#include "support/support.hpp"

namespace sortie {
namespace {

Track track_from(const std::string& text, const std::string& id = {}) {
  const test::TempFolder folder;
  test::Workspace work;
  return read_track(work.files, folder.write("track.csv", text), id);
}

TEST_CASE("a track gives its rows exactly, holds its ends, and fills its gaps evenly") {
  const Track track =
      track_from("Y;X;tick;rotation\n0.1;0.30000000000000004;2;170\n8;4;6;170\n0;0;10;-170\n");
  CHECK(track.has_rotation());
  CHECK(track.at(2).position == Vec2d{0.1 + 0.2, 0.1});
  CHECK(track.at(0).position == track.at(2).position);
  CHECK(track.at(7).position == Vec2d{3, 6});
  CHECK(track.at(8).rotation == 180);
  CHECK(track.at(9).rotation == -175);
  CHECK(track.at(1000).position == Vec2d{0, 0});
}

TEST_CASE("a track picks one thing out of a trace") {
  const std::string trace = "tick,id,x,y\n0,ally,1,1\n0,hero,2,2\n1,hero,3,3\n1,ally,4,4\n";
  CHECK(track_from(trace, "hero").at(1).position == Vec2d{3, 3});
  CHECK_FALSE(track_from(trace, "hero").has_rotation());
  CHECK_THAT(test::thrown_by([&] { track_from(trace); }).message, Catch::Contains("more than one"));
  CHECK(test::thrown_by([&] { track_from(trace, "her0"); }).hint == "did you mean \"hero\"?");
}

TEST_CASE("a bad track is refused at its line") {
  for (const char* row : {"1,nan,0", "1,,0", "1,1e300,0", "1,\"1,500\",0", "0,1,1", "-1,0,0"}) {
    CHECK(test::thrown_by([&] {
            track_from("tick,x,y\n0,0,0\n" + std::string(row));
          }).position.line == 3);
  }
  CHECK_THAT(test::thrown_by([] { track_from("tick,x,y\n"); }).message, Catch::Contains("no rows"));
  CHECK_THAT(test::thrown_by([] { track_from("tick,x\n0,0\n"); }).message,
             Catch::Contains("\"y\""));
}

}  // namespace
}  // namespace sortie
