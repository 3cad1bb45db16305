// Files that are one grid and nothing else, with (0, 0) at the top left: whole numbers in CSV, a
// drawing in text, or a picture with a pixel for each cell.

#include <algorithm>

#include "formats/csv/csv.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "formats/source/utf8.hpp"
#include "load/level/codes.hpp"
#include "load/level/format.hpp"

namespace sortie::level {
namespace {

OpenLevel read_bare_grid(const LevelFile& file, std::string_view description,
                         Cells (*decode)(const LevelFile&, const Layer&)) {
  // A failed export leaves an empty file, which must not pass for an empty level.
  if (file.source.text_begin() == file.source.bytes().size())
    fail_file(code::kLayerData, file.source.name(), "the file is empty");
  const Layer layer{.path = std::string(kPhysical)};
  return {{.description = description,
           .layers = {{layer, {[=] { return decode(file, layer); }}}},
           .is_bare_grid = true}};
}

void add_grid_cell(const LevelFile& file, const Layer& layer, Cells& cells, const Cell& cell) {
  require_within_limit(file.source, layer, std::ssize(cells) + 1);
  cells.push_back(cell);
}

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

/// Tiled fills every cell, and writes -1 where most tools write 0.
bool is_exported_by_tiled(const LevelFile& file) {
  std::optional<Span> zero;
  bool has_negative = false;
  bool has_blank = false;
  parse_csv_grid(file.source, [&](const CsvRow& row) {
    for (const CsvCell& cell : row.cells) {
      if (!zero && cell.text == "0") zero = cell.span;
      has_negative |= cell.text.starts_with('-');
      has_blank |= cell.text.empty() && row.cells.size() > 1;
    }
  });
  if (zero && has_negative) {
    file.diagnostics.report(
        code::kAmbiguousGrid, *zero,
        has_blank ? "0 is taken for an open cell, as -1 is"
                  : "0 is taken for a tile, as Tiled exports it, since -1 marks the open cells",
        "say which is open: --empty -1 or --empty 0");
  }
  return has_negative && !has_blank;
}

Cells csv_cells(const LevelFile& file, const Layer& layer) {
  require_utf8(file.source);
  Cells cells;
  Point at;
  std::optional<Span> blank_line;
  const bool zero_is_a_tile =
      file.options.empty ? *file.options.empty == -1 : is_exported_by_tiled(file);
  parse_csv_grid(file.source, [&](const CsvRow& row) {
    if (!blank_line && trimmed(row.span.text()).empty()) blank_line = row.span;
    // A spreadsheet writes an open row with its commas, unless the grid is one column wide.
    if (blank_line && row.cells.size() > 1) {
      fail(code::kLayerData, *blank_line, "a blank line could be a row of open cells, or no row",
           "remove it, or write the row as 0");
    }
    for (const CsvCell& cell : row.cells) {
      const std::optional<std::int64_t> number = cell.text.empty() ? -1 : parse_integer(cell.text);
      const std::optional<Tile> tile = number ? tile_in_export(*number) : std::nullopt;
      if (number != -1 && !tile) {
        fail(code::kLayerData, cell.span, in_quotes(cell.text) + " is not the value of a cell",
             "a grid has no header, and holds whole numbers: 0, -1 or nothing where it is open");
      }
      if (tile && (number != 0 || zero_is_a_tile)) add_grid_cell(file, layer, cells, {at, *tile});
      ++at.x;
    }
    at = {0, at.y + 1};
  });
  return cells;
}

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

Cells text_cells(const LevelFile& file, const Layer& layer) {
  require_utf8(file.source);
  const std::string_view text = file.source.bytes();
  Cells cells;
  Point at;
  for (std::size_t i = file.source.text_begin(); i < text.size(); ++i) {
    // A Windows program that writes CRLF in text mode leaves two CRs.
    if (text.substr(i, 2) == "\r\n" || text.substr(i, 3) == "\r\r\n") continue;
    if (text[i] == '\n' || text[i] == '\r') {
      at = {0, at.y + 1};
      continue;
    }
    if (text[i] == '#') {
      add_grid_cell(file, layer, cells, {at, {}});
    } else if (text[i] != '.' && text[i] != ' ') {
      std::size_t end = i + 1;
      while (end < text.size() && continues_character(text[end])) ++end;
      fail(code::kLayerData, file.source.span(i, end),
           in_quotes(text.substr(i, end - i)) + " is not a cell",
           "# is solid, and a dot or a space is open");
    }
    ++at.x;
  }
  return cells;
}

bool is_drawn_grid(const Source& source, const Node&) {
  const std::string_view text = source.bytes().substr(source.text_begin());
  return text.find_first_not_of("#. \r\n") == std::string_view::npos &&
         text.find('#') != std::string_view::npos;
}

/// Opaque pixels are solid if the picture has transparency, and dark ones if it has none.
Cells png_cells(const LevelFile& file, const Layer& layer) {
  // The header's size is checked first, so that a huge picture is never unpacked.
  const canvas::PictureHeader header = canvas::picture_header(file.source.bytes());
  require_within_limit(file.source, layer, std::int64_t{header.width} * header.height);
  const Image image = canvas::decode_png(file.source.bytes(), file.source.name());
  const auto clear = [](canvas::Color c) { return c.a < 128; };
  const auto dark = [](canvas::Color c) { return 299 * c.r + 587 * c.g + 114 * c.b < 128'000; };
  const bool has_clear = std::any_of(image.pixels().begin(), image.pixels().end(), clear);
  Cells cells;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const canvas::Color color = image.at(x, y);
      if ((has_clear ? !clear(color) : dark(color)) != file.options.invert)
        cells.push_back({{x, y}, {}});
    }
  }
  return cells;
}

}  // namespace

Format csv_format() {
  const auto read = [](const LevelFile& file) {
    OpenLevel opened = read_bare_grid(file, "a CSV grid", csv_cells);
    opened.level.tile_numbered = tile_of_value;
    return opened;
  };
  return {.extensions = {".csv"},
          .claim = Claim::by_content,
          .recognises = is_grid_of_numbers,
          .read = read};
}

Format text_format() {
  return {.extensions = {".txt"},
          .claim = Claim::by_content,
          .recognises = is_drawn_grid,
          .read = [](const LevelFile& file) {
            return read_bare_grid(file, "a text grid", text_cells);
          }};
}

Format png_format() {
  return {
      .extensions = {".png"},
      .claim = Claim::when_asked,
      .recognises = [](const Source& source,
                       const Node&) { return canvas::is_png(source.bytes()); },
      .read = [](const LevelFile& file) { return read_bare_grid(file, "a PNG mask", png_cells); }};
}

}  // namespace sortie::level
