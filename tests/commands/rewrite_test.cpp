#include "commands/record/overlay/rewrite.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch.hpp>
#include <random>

namespace sortie::record {
namespace {

/// The rewritten script, with `S` for the script of stand-ins.
std::string rewritten(std::string_view script) {
  const std::string long_name = R"(preload("res://addons/.sortie/stand_ins_godot4.gd"))";
  std::string text = rewrite_script(script, {.resource = "res://a.gd"});
  for (std::size_t at = 0; (at = text.find(long_name)) != std::string::npos;)
    text.replace(at, long_name.size(), "S");
  return text;
}

TEST_CASE("a method's object is the whole chain before it, and no more") {
  CHECK(rewritten("if not (a).b[c(1)].is_on_screen():") ==
        "if not S.object_is_on_screen((a).b[c(1)]):");
  CHECK(rewritten("x = 1 + $A/B.get_playback_position()") ==
        "x = 1 + S.object_get_playback_position($A/B)");
  CHECK(rewritten("return is_on_screen()") == "return S.object_is_on_screen(self)");
  CHECK(rewritten("RandomNumberGenerator.new().randomize()") ==
        "S.object_randomize(S.new_generator())");
}

TEST_CASE("text, comments and a game's own names are not rewritten") {
  const std::string_view script = GENERATE(
      "'Time.get_ticks_msec()' # randomize()", "clock.Time.get_ticks_msec()", "deck.randomize(3)",
      "func is_on_screen(): return is_on_screen()", "super.randomize()", "get_mouse_position()");
  CHECK(rewritten(script) == script);
}

TEST_CASE("any jumble of tokens keeps its lines, and every probe is one that was counted") {
  constexpr std::array kPieces{
      "\n", "\n\t", "\n\t\t", "\r\n",  "\\\n",  " ",     "(",      ")",           "[",
      "]",  ",",    ":",      ":\n\t", ".",     "a",     "func ",  "func f():",   "elif ",
      "#",  "'",    "else",   "@x",    "match", "class", "await ", "randomize()", "Thread.new()"};
  std::mt19937 random(1);  // NOLINT(cert-msc*)
  for (int round = 0; round < 5000; ++round) {
    std::string script;
    for (int piece = 0; piece < 40; ++piece) script += kPieces.at(random() % kPieces.size());
    Probes probes;
    const std::string text = rewrite_script(script, {.resource = "res://a.gd", .probes = &probes});
    INFO(script);
    REQUIRE(std::ranges::count(text, '\n') == std::ranges::count(script, '\n'));
    REQUIRE(std::ranges::all_of(probes.lines,
                                [&](const ProbedLine& line) { return line.probe < probes.count; }));
  }
}

}  // namespace
}  // namespace sortie::record
