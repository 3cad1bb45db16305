#include "formats/csv/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "formats/csv/scanner.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

/// A copy of the scanner's row, filled up to `width` with blank cells at its end.
CsvRow kept_csv_row(Files& files, const CsvScanner& scanner, std::size_t width) {
  const CsvRow row = scanner.row();
  const std::span cells(std::pmr::polymorphic_allocator<CsvCell>(&files.memory()).allocate(width),
                        width);
  const CsvCell blank{{}, row.span.source->span(row.span.end, row.span.end)};
  std::uninitialized_fill(cells.begin(), cells.end(), blank);
  std::copy(row.cells.begin(), row.cells.end(), cells.begin());
  if (scanner.owns_text()) {
    for (CsvCell& cell : cells) cell.text = keep_text(files, cell.text);
  }
  return {cells, row.span};
}

}  // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  return find_csv_column(header, name);
}

std::size_t CsvTable::require_column(std::string_view name) const {
  if (const std::optional<std::size_t> found = column(name)) return *found;
  std::vector<std::string> names;
  for (const CsvCell& cell : header.cells) names.emplace_back(cell.text);
  const std::optional<std::string> near = nearest_word(name, names);
  fail(code::kBadCsv, header.span, "the header has no column " + in_quotes(name),
       near ? "is " + in_quotes(*near) + " meant for it?"
            : "the first row must name the columns, with no title or comment above it");
}

CsvTable parse_csv(Files& files, const Source& source) {
  CsvScanner scanner(source);
  const CsvLayout layout(scanner, source);
  const std::size_t width = scanner.cells().size();
  CsvTable table{.header = kept_csv_row(files, scanner, width)};
  while (scanner.next_filled()) {
    // Short rows under a wide header would otherwise cost far more than their bytes.
    if (static_cast<std::int64_t>((table.rows.size() + 1) * width) > limits::kLayerCells) {
      fail(code::kLimit, scanner.row().span,
           "the table is past the limit of " + counted(limits::kLayerCells, "cell"));
    }
    layout.fit(scanner);
    table.rows.push_back(kept_csv_row(files, scanner, width));
  }
  return table;
}

void parse_csv_grid(const Source& source, const std::function<void(const CsvRow&)>& take) {
  CsvScanner scanner(source);
  while (scanner.next()) take(scanner.row());
}

std::string csv_number_hint(std::string_view text) {
  std::string digits;
  bool foreign = false;
  for (const char c : text) {
    const bool ascii = static_cast<unsigned char>(c) < 0x80;
    foreign = foreign || !ascii;
    if (ascii && std::string_view(",.' ").find(c) == std::string_view::npos) digits += c;
  }
  // With much more than its digits, it is a word and not a number.
  if (parse_number(text) || !parse_number(digits) || text.size() > 2 * digits.size() + 4) return {};
  if (foreign) return "write the number in ASCII, with - for minus and no spaces, as in -1234.5";
  return "write the number with a decimal point and no grouping, as in 1234.5";
}

std::string csv_cell(std::string_view text) {
  std::string cell(text);
  if (text.find_first_of("=+-@\t\r") == 0 && !parse_number(text)) cell.insert(0, 1, '\'');
  if (cell.find_first_of(",;\t\"\r\n") == std::string::npos && trimmed(cell) == cell) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace sortie
