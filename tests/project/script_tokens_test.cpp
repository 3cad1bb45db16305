#include "project/script_tokens.hpp"

#include <catch2/catch.hpp>
#include <random>

namespace sortie {
namespace {

using Kind = ScriptToken::Kind;

/// The tokens' texts between bars, with `;;` for the end of a statement.
std::string token_texts(std::string_view script) {
  std::string all;
  for (const ScriptToken& token : script_tokens(script)) {
    if (!all.empty()) all += '|';
    all += token.kind == Kind::newline ? ";;" : token.text;
  }
  return all;
}

TEST_CASE("a script splits into names, numbers and symbols") {
  CHECK(token_texts("var é:=0xFF+1_0.5e-3**.5") == "var|é|:=|0xFF|+|1_0.5e-3|**|.5|;;");
  CHECK(token_texts("func f(...a)->int:a<<=1;b!=-2") ==
        "func|f|(|...|a|)|->|int|:|a|<<=|1|;|b|!=|-|2|;;");
  CHECK(token_texts("@export_range(0, 1) var a # \"b") == "@export_range|(|0|,|1|)|var|a|# \"b|;;");
  CHECK(token_texts("\xEF\xBB\xBFtool\r\n\r\na.b\r\n") == "tool|;;|a|.|b|;;");
}

TEST_CASE("every form of string and node path gives its value") {
  const auto [script, kind, value] = GENERATE(table<std::string, Kind, std::string>({
      {R"("a\"#\t")", Kind::string, "a\"#\t"},
      {R"('a"\\')", Kind::string, "a\"\\"},
      {"\"\"\"a\n\"b\" \"\"\"", Kind::string, "a\n\"b\" "},
      {"''", Kind::string, ""},
      {"'a\\\r\nb'", Kind::string, "ab"},
      {R"(r"\d\"")", Kind::string, R"(\d\")"},
      {"'\\u00e9\\U01F600\\ud83d\\ude00'", Kind::string, "é😀😀"},
      {"&'jump'", Kind::string_name, "jump"},
      {R"(^"a/b:c")", Kind::node_path, "a/b:c"},
      {R"(@"a/b")", Kind::node_path, "a/b"},
      {"$A/B2", Kind::get_node, "A/B2"},
      {"$/root / A", Kind::get_node, "/root/A"},
      {R"($"../A b"/C)", Kind::get_node, "../A b/C"},
      {"$%A/%B", Kind::get_node, "%A/%B"},
      {"%'A b'", Kind::get_node, "%A b"},
      {"'open\n", Kind::invalid, "'open\n"},
  }));
  const std::vector<ScriptToken> tokens = script_tokens(script);
  CAPTURE(script);
  REQUIRE(tokens.size() == 2);
  CHECK(tokens[0].kind == kind);
  CHECK(tokens[0].value() == value);
}

TEST_CASE("a percent sign is a node only where a value can start") {
  CHECK(token_texts("a %b + f() %c") == "a|%|b|+|f|(|)|%|c|;;");
  CHECK(token_texts("return %A if x else [%B]") == "return|%A|if|x|else|[|%B|]|;;");
  CHECK(token_texts("f('%d'\n%a)") == "f|(|'%d'|%|a|)|;;");
  CHECK(token_texts("f(func():\n\tg()\n\t%A.h()\n)") ==
        "f|(|func|(|)|:|;;|g|(|)|;;|%A|.|h|(|)|;;|)|;;");
  CHECK(token_texts("$A.x/2") == "$A|.|x|/|2|;;");
}

TEST_CASE("tokens know their line, their statement's indentation and their depth") {
  const std::string script = "if a:\n\t\tb = [\n'''\n''', \\\n c]\n# note\nd \\\n# note\n + e";
  CHECK(token_texts(script) == "if|a|:|;;|b|=|[|'''\n'''|,|c|]|;;|# note|d|# note|+|e|;;");
  const std::vector<ScriptToken> tokens = script_tokens(script);
  const auto place = [&](std::size_t i) {
    return std::vector{tokens[i].line, tokens[i].indent, tokens[i].depth};
  };
  CHECK(place(6) == std::vector{2U, 2U, 0U});
  CHECK(place(9) == std::vector{5U, 2U, 1U});
  CHECK(place(10) == std::vector{5U, 2U, 0U});
  CHECK(place(16) == std::vector{9U, 0U, 0U});
}

TEST_CASE("any bytes give tokens in order, with only white space between them") {
  constexpr std::string_view kBytes = "\"\"''\\\\$%/&^@r#ue0.()[]{}:,=* \t\r\n\n\xC3";
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string script;
    for (auto left = random() % 30; left > 0; --left) script += kBytes[random() % kBytes.size()];
    std::size_t at = 0;
    bool is_whole = true;
    for (const ScriptToken& token : script_tokens(script)) {
      is_whole = is_whole && token.begin >= at && token.value().size() <= token.text.size() &&
                 script.find_first_not_of(" \t\r\n\\", at) >= token.begin &&
                 script.substr(token.begin, token.text.size()) == token.text;
      at = token.end();
    }
    CAPTURE(script);
    REQUIRE((is_whole && script.find_first_not_of(" \t\r\n\\", at) == script.npos));
  }
}

}  // namespace
}  // namespace sortie
