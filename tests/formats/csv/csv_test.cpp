#include "formats/csv/csv.hpp"

#include <rapidcheck/catch.h>

#include <catch2/catch.hpp>

#include "support/support.hpp"

namespace sortie {
namespace {

using CsvTexts = std::vector<std::vector<std::string>>;

std::vector<std::string> csv_texts(const CsvRow& row) {
  std::vector<std::string> texts;
  for (const CsvCell& cell : row.cells) texts.emplace_back(cell.text);
  return texts;
}

TEST_CASE("a CSV cell knows where it was written") {
  test::Workspace work;
  const Source& source = work.files.hold(
      "t.csv", "\xef\xbb\xbfName; ;Speed\r\n;;\r\n \"a;\"\"b\"\"\n\" ;; 2 \r\nshort");
  const CsvTable table = parse_csv(work.files, source);
  CHECK(table.column("SPEED") == 1U);
  CHECK_FALSE(table.column("hp"));
  REQUIRE(table.rows.size() == 2);
  CHECK(csv_texts(table.rows[0]) == std::vector<std::string>{"a;\"b\"\n", "2"});
  CHECK(table.rows[0].cells[0].span.text() == "\"a;\"\"b\"\"\n\"");
  CHECK(source.position(table.rows[0].cells[1].span.begin).line == 4);
  CHECK(source.position(table.rows[0].cells[1].span.begin).column == 6);
  CHECK(csv_texts(table.rows[1]) == std::vector<std::string>{"short", ""});
  CHECK(test::thrown_by([&] { (void)table.require_column("sped"); }).hint ==
        "is \"Speed\" meant for it?");
}

TEST_CASE("a CSV value with no column is refused") {
  test::Workspace work;
  for (const char* text : {"a,b\n1,2,3\n", "a,,b\n1,2,3\n", "Title\n1,2\n"}) {
    const Diagnostic found =
        test::thrown_by([&] { parse_csv(work.files, work.files.hold("t.csv", text)); });
    CHECK(found.code == &code::kBadCsv);
    CHECK(found.position.line == 2);
  }
}

TEST_CASE("1.125 is a decimal unless the file's numbers may be grouped with points") {
  const auto is_read = [](const char* text) {
    test::Workspace work;
    return parse_csv(work.files, work.files.hold("t.csv", text)).number("1.125") == 1.125;
  };
  for (const char* text : {"a,b\n1.125,2", "a\tb\n1.125\t2", "a;b\n1.125;2.5", "a;b\n1.125;0.125",
                           "a,b,c\n1.125,2.5,\"3,4\""}) {
    CHECK(is_read(text));
  }
  for (const char* text : {"a;b\n1.125;2", "a;b;c\n1.125;2.5;3,4", "a,b\n1.125,\"3,4\""})
    CHECK_FALSE(is_read(text));
}

TEST_CASE("a CSV grid keeps its blank rows") {
  CsvTexts rows;
  parse_csv_grid(Source("g.csv", "\n1;;2\r\n;;\n\"3\"\n"),
                 [&](const CsvRow& row) { rows.push_back(csv_texts(row)); });
  CHECK(rows == CsvTexts{{""}, {"1", "", "2"}, {"", "", ""}, {"3"}});
}

TEST_CASE("unquoted CSV cells of any length are cut at their separators") {
  rc::prop("round trip", [] {
    const char separator = *rc::gen::elementOf(std::string(",;\t"));
    // The neighbours of the bytes that end a cell, and those bytes with their top bit set.
    const auto letter =
        rc::gen::element<std::string>("!", "#", "+", "-", ":", "<", "7", "a b", "¬", "»", "¢", "Ê");
    CsvTexts expected{{"a", "b"}};
    std::string file = std::string("a") + separator + "b";
    for (int rows = *rc::gen::inRange(1, 5); rows > 0; --rows) {
      file += *rc::gen::element<std::string>("\n", "\r\n");
      std::vector<std::string>& row = expected.emplace_back(*rc::gen::inRange(2, 5));
      for (std::string& cell : row) {
        for (int size = *rc::gen::inRange(0, 20); size > 0; --size) cell += *letter;
        file += cell + separator;
      }
      file.pop_back();
    }
    CsvTexts rows;
    parse_csv_grid(Source("g.csv", file),
                   [&](const CsvRow& row) { rows.push_back(csv_texts(row)); });
    RC_ASSERT(rows == expected);
  });
}

TEST_CASE("a number in another spelling gets a hint, and a word does not") {
  for (const char* text : {"1,5", "1.234,5", "1 234", "1'234.5", "\u22125"}) {
    CHECK_FALSE(csv_number_hint(text).empty());
  }
  for (const char* text : {"", "1.5", "fast", "a,b", "敵の名前1"})
    CHECK(csv_number_hint(text).empty());
}

TEST_CASE("a written CSV cell reads back, and is never a formula") {
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell("-1.5") == "-1.5");
  rc::prop("round trip", [] {
    const auto texts = *rc::gen::container<std::vector<std::string>>(
        rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1,;\t\" \r\n"))));
    std::string file = "n,text\n";
    for (const std::string& text : texts) file += "0," + csv_cell(" " + text) + "\n";
    test::Workspace work;
    const CsvTable table = parse_csv(work.files, work.files.hold("t.csv", file));
    RC_ASSERT(table.rows.size() == texts.size());
    for (std::size_t row = 0; row < texts.size(); ++row) {
      RC_ASSERT(table.rows[row].cells[1].text == " " + texts[row]);
    }
  });
}

}  // namespace
}  // namespace sortie
