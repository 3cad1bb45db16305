#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/csv/scanner.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"

namespace sortie {

CsvLayout::CsvLayout(CsvScanner& scanner, const Source& source) {
  if (!scanner.next_filled()) {
    fail_file(code::kBadCsv, source.name(), "the file is empty",
              "its first row should name the columns");
  }
  std::vector<CsvCell>& cells = scanner.cells();
  if (const auto first = std::find_if(cells.begin(), cells.end(),
                                      [](const CsvCell& cell) { return !cell.text.empty(); });
      parse_number(first->text)) {
    fail(code::kBadCsv, first->span, "the file has no header: its first row starts with a number",
         "add a row above this one that names the columns");
  }
  std::set<std::string> seen;
  for (CsvCell& cell : cells) {
    cell.text = trimmed(cell.text);
    named_.push_back(!cell.text.empty());
    if (named_.back() && !seen.insert(lower_case(cell.text)).second) {
      fail(code::kBadCsv, cell.span, "two columns are named " + in_quotes(cell.text),
           "rename or remove one");
    }
  }
  if (seen.empty()) {
    fail(code::kBadCsv, scanner.row().span, "the header names no column: it is only white space",
         "remove this row");
  }
  names_ = seen.size();
  is_all_named_ = names_ == named_.size();
  fit(scanner);
}

void CsvLayout::drop_unnamed(CsvScanner& scanner) const {
  std::vector<CsvCell>& cells = scanner.cells();

  std::size_t kept = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const CsvCell cell = cells[column];
    if (column < named_.size() && named_[column]) {
      cells[kept++] = cell;
    } else if (!cell.text.empty() && names_ == 1) {
      fail(code::kBadCsv, cell.span, "this row has several cells, but the header names one column",
           "check the spelling of the header's names");
    } else if (!cell.text.empty() && column < named_.size()) {
      fail(code::kBadCsv, cell.span,
           fmt::format("column {} has a value, but no name in the header", column + 1),
           "name the column, or remove it");
    } else if (!cell.text.empty()) {
      fail(code::kBadCsv, cell.span,
           fmt::format("this row has {} cells, but the header has {}", cells.size(), named_.size()),
           scanner.separator() == ','
               ? "write decimals with a point, and put a cell that holds a comma in quotes"
               : "put a cell that holds the separator in quotes");
    }
  }
  cells.resize(kept);
}

}  // namespace sortie
