// A grid of whole numbers, as a spreadsheet or an editor's export gives it.

#include "formats/csv/csv.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/grids/bare_grid.hpp"

namespace sortie::tiles {
namespace {

class CsvLevel final : public BareGrid {
 public:
  using BareGrid::BareGrid;

  [[nodiscard]] std::string_view description() const override { return "a CSV grid"; }

  std::optional<TilePattern> tile_numbered(std::int32_t number) override {
    return TilePattern{0, Point{number, 0}};
  }

  Cells read(std::size_t) override {
    require_utf8(source_);
    Cells cells;
    Point at;
    std::optional<Span> blank_line;
    parse_csv_grid(source_, [&](const CsvRow& row) {
      if (!blank_line && trimmed(row.span.text()).empty()) blank_line = row.span;
      // A spreadsheet writes an open row with its commas, unless the grid is one column wide.
      if (blank_line && row.cells.size() > 1) {
        fail(code::kLayerData, *blank_line, "a blank line could be a row of open cells, or no row",
             "remove it, or write the row as 0");
      }
      for (const CsvCell& cell : row.cells) {
        const std::int64_t value = cell.text.empty() ? 0 : parse_integer(cell.text).value_or(-2);
        if (value < -1 || value > kMaxCoordinate) {
          fail(code::kLayerData, cell.span, in_quotes(cell.text) + " is not the value of a cell",
               "a grid has no header, and holds whole numbers: 0, -1 or nothing where it is open");
        }
        if (value > 0) add(cells, {at, {.atlas = {static_cast<std::int32_t>(value), 0}}});
        ++at.x;
      }
      at = {0, at.y + 1};
    });
    return cells;
  }
};

/// Strict, so that a table of dates or measurements is not taken for a level.
bool is_grid_of_numbers(const Source& source, const Node&) {
  constexpr std::string_view kBetween = ",;\" \t\r\n";
  const std::string_view text = source.bytes().substr(source.text_begin());
  std::size_t numbers = 0;
  for (std::size_t at = text.find_first_not_of(kBetween); at != std::string_view::npos; ++numbers) {
    const std::size_t end = text.find_first_of(kBetween, at);
    const std::string_view word = text.substr(at, end - at);
    const bool small = word.size() <= 9 && word.find_first_not_of("0123456789") == word.npos;
    if (!small && word != "-1" && !(word == "-" && end == text.npos)) return false;
    at = text.find_first_not_of(kBetween, end);
  }
  return numbers > 0;
}

}  // namespace

Format csv_format() {
  return {.extensions = {".csv"},
          .claim = Claim::by_content,
          .recognises = is_grid_of_numbers,
          .open = open_as<CsvLevel>};
}

}  // namespace sortie::tiles
