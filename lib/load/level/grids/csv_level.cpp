// A grid of whole numbers, as a spreadsheet or an editor's export gives it.

#include "formats/csv/csv.hpp"
#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "load/level/grids/bare_grid.hpp"

namespace sortie::level {
namespace {

/// Tiled's export is a tile's number with its flips in the top three bits, as a signed integer.
std::optional<Tile> tile_in_export(std::int64_t number) {
  const auto bits = static_cast<std::uint32_t>(number);
  const auto id = static_cast<std::int32_t>(bits & 0x1fff'ffff);
  const bool is_flipped = bits >> 29 != 0;
  if (number != static_cast<std::int32_t>(bits) || id > (is_flipped ? 0xffff : kMaxCoordinate))
    return {};
  const auto flag = [&](int bit, std::int32_t flip) { return (bits >> bit & 1) != 0 ? flip : 0; };
  return Tile{.atlas = {id, 0}, .alt = flag(31, kFlipH) | flag(30, kFlipV) | flag(29, kTranspose)};
}

class CsvLevel final : public BareGrid {
 public:
  explicit CsvLevel(const LevelFile& file)
      : BareGrid(file), diagnostics_(file.diagnostics), empty_(file.options.empty) {}

  [[nodiscard]] std::string_view description() const override { return "a CSV grid"; }

  std::optional<TilePattern> tile_numbered(std::int32_t number) override {
    return TilePattern{0, Point{number, 0}};
  }

  Cells read(std::size_t) override {
    require_utf8(source_);
    Cells cells;
    Point at;
    std::optional<Span> blank_line;
    const bool zero_is_a_tile = empty_ ? *empty_ == -1 : is_exported_by_tiled();
    parse_csv_grid(source_, [&](const CsvRow& row) {
      if (!blank_line && trimmed(row.span.text()).empty()) blank_line = row.span;
      // A spreadsheet writes an open row with its commas, unless the grid is one column wide.
      if (blank_line && row.cells.size() > 1) {
        fail(code::kLayerData, *blank_line, "a blank line could be a row of open cells, or no row",
             "remove it, or write the row as 0");
      }
      for (const CsvCell& cell : row.cells) {
        const std::optional<std::int64_t> number =
            cell.text.empty() ? -1 : parse_integer(cell.text);
        const std::optional<Tile> tile = number ? tile_in_export(*number) : std::nullopt;
        if (number != -1 && !tile) {
          fail(code::kLayerData, cell.span, in_quotes(cell.text) + " is not the value of a cell",
               "a grid has no header, and holds whole numbers: 0, -1 or nothing where it is open");
        }
        if (tile && (number != 0 || zero_is_a_tile)) add(cells, {at, *tile});
        ++at.x;
      }
      at = {0, at.y + 1};
    });
    return cells;
  }

 private:
  /// Tiled fills every cell, and writes -1 where most tools write 0.
  bool is_exported_by_tiled() {
    std::optional<Span> zero;
    bool has_negative = false;
    bool has_blank = false;
    parse_csv_grid(source_, [&](const CsvRow& row) {
      for (const CsvCell& cell : row.cells) {
        if (!zero && cell.text == "0") zero = cell.span;
        has_negative |= cell.text.starts_with('-');
        has_blank |= cell.text.empty() && row.cells.size() > 1;
      }
    });
    if (zero && has_negative) {
      diagnostics_.report(
          code::kAmbiguousGrid, *zero,
          has_blank ? "0 is taken for an open cell, as -1 is"
                    : "0 is taken for a tile, as Tiled exports it, since -1 marks the open cells",
          "say which is open: --empty -1 or --empty 0");
    }
    return has_negative && !has_blank;
  }

  Diagnostics& diagnostics_;
  std::optional<std::int64_t> empty_;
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
    const std::optional<std::int64_t> number = parse_integer(word);
    const bool flipped = word.size() >= 9 && number && tile_in_export(*number);
    if (!small && !flipped && word != "-1" && !(word == "-" && end == text.npos)) return false;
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

}  // namespace sortie::level
