#include <catch2/catch.hpp>

#include "formats/files/file_system.hpp"
#include "formats/files/paths.hpp"
#include "formats/source/text.hpp"
#include "support/support.hpp"

using namespace sortie;
using Names = std::vector<std::string>;

TEST_CASE("a near name is suggested, and a far one gets the list") {
  const Names keys{"spacing", "leader", "shotWays"};
  CHECK(suggestion("spacnig", keys, "keys") == R"(did you mean "spacing"?)");
  CHECK(suggestion("shot_ways", keys, "keys") == R"(did you mean "shotWays"?)");
  CHECK(suggestion("colour", keys, "keys") == "keys are spacing, leader and shotWays");
  CHECK(suggestion("7", Names{"1", "2", "9"}, "guns") == "guns are 1, 2 and 9");
}

TEST_CASE("enum words ignore case and underscores") {
  CHECK(same_word("CounterClockwise", "counter_clockwise"));
  CHECK_FALSE(same_word("clockwise", "counter_clockwise"));
  CHECK_FALSE(same_word("line", "lines"));
}

TEST_CASE("globs match ids") {
  CHECK(matches_glob("ally*", "ally"));
  CHECK(matches_glob("boss/*", "boss/1/20"));
  CHECK(matches_glob("敵?", "敵機"));
  CHECK_FALSE(matches_glob("*??", "敵"));
  CHECK_FALSE(matches_glob("ally?", "ally10"));
  CHECK_FALSE(matches_glob("*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST_CASE("a path glob finds the files that it matches") {
  const test::TempFolder folder;
  Names paths;
  for (const char* name : {"a.json", "b.txt", "x/c.json", "x/y/d.json"}) {
    paths.push_back(folder.write(name, ""));
  }
  const std::string hidden = folder.write(".git/e.json", "");
  CHECK(disk().files_below(folder.path()) == paths);
  CHECK(disk().expand_path_glob(folder.path("**/*.json")) == Names{paths[0], paths[2], paths[3]});
  CHECK(disk().expand_path_glob(folder.path("*/*.json")) == Names{paths[2]});
  CHECK(disk().expand_path_glob(hidden) == Names{hidden});
  CHECK(disk().expand_path_glob(folder.path("none/*.json")).empty());
  CHECK(matches_path_glob("x/**/*.json", "x/c.json"));
  CHECK_FALSE(matches_path_glob("x/*.json", "x/y/d.json"));
}

TEST_CASE("a path in a file is relative to that file") {
  CHECK(path_beside("data/stage.json", R"(..\tables\guns.csv)") == "tables/guns.csv");
  CHECK(path_beside("stage.json", "-") == "./-");
}
