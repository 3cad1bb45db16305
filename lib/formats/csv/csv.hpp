#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/source/code.hpp"

namespace sortie {

namespace code {
inline constexpr DiagnosticCode kBadCsv{
    "bad-csv", Severity::error, "a CSV file can be read in more than one way, or not at all",
    "A header names the columns, each once, with one kind of separator: a comma, a semicolon or a "
    "tab. Only a title and notes may stand above it. A cell that holds the separator or a quote "
    "goes in quotes, with its own quotes doubled. Numbers have no grouping."};
}  // namespace code

/// Names, one of which a header must have. They tell it from a title above it.
using HeaderMarks = std::span<const std::string_view>;

struct CsvCell {
  std::string_view text;  ///< The value, without quotes or the spaces outside them.
  Span span;              ///< As written, quotes included.
};

struct CsvRow {
  std::span<const CsvCell> cells;
  Span span;  ///< Without the line end.
};

/// A CSV file with a header, as a spreadsheet saves it. Its text lives as long as the `Files`.
struct CsvTable {
  CsvRow header;             ///< Every name is different, and none is blank.
  std::vector<CsvRow> rows;  ///< No blank ones. Each has one cell for each of the header's.

  char separator = ',';
  /// The file seems to come from where decimals have commas, so 1.500 may be fifteen hundred.
  bool points_may_group = false;

  /// As `parse_csv_number`. If `points_may_group`, a number such as 1.500 is refused.
  [[nodiscard]] std::optional<double> number(std::string_view text) const;

  /// The column of that name, whatever its case.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  /// As `column`, but throws `Error` at the header, with a suggestion, if there is none.
  [[nodiscard]] std::size_t require_column(std::string_view name) const;
};

/// The separator is `,`, `;` or tab, as the header has it. A short row is filled with blank cells,
/// and a column with neither a name nor a value is dropped. Throws `Error` if there is no header,
/// or at a repeated name, a stray quote or a value that has no column.
const CsvTable& parse_csv(Files& files, const Source& source, HeaderMarks header_marks = {});

/// Whether one of the first lines has all of these names. It looks for the names alone, so that a
/// file which cannot be read is still known for what it is.
bool csv_top_names(const Source& source, std::span<const std::string_view> names);

/// As `parse_number`, and a decimal comma is read too. 1,500 could be grouped digits, so it is a
/// number only between semicolons, which is how spreadsheets that have decimal commas save.
std::optional<double> parse_csv_number(std::string_view text, char separator);

/// Whether `text` reads as thousands, with `mark` after them: 1,500 or -12.000.
bool may_be_grouped(std::string_view text, char mark);

/// Whether `text` is a number such as 60,5.
bool has_decimal_comma(std::string_view text, char separator);

/// For a grid of numbers, which has no header: calls `take` with every row, from the top. Blank
/// rows count, since they hold a place, and rows may differ in length. The cells are borrowed for
/// the call, so a large grid costs no memory. Throws `Error` at a stray quote.
void parse_csv_grid(const Source& source, const std::function<void(const CsvRow&)>& take);

/// The fix for a cell that `parse_number` refused, if it looks like a number with a decimal comma,
/// grouped digits or the like; otherwise empty.
std::string csv_number_hint(std::string_view text);

/// `text` as one cell of a comma-separated row: in quotes if it needs them, and after a `'` if a
/// spreadsheet would run it as a formula.
std::string csv_cell(std::string_view text);

}  // namespace sortie
