#include "formats/csv/csv.hpp"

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

/// Whether a number of the table, such as 2.5, has a point that cannot be a mark of thousands.
bool has_decimal_points(const CsvTable& table) {
  return std::ranges::any_of(table.rows, [](const CsvRow& row) {
    return std::ranges::any_of(row.cells, [](const CsvCell& cell) {
      return cell.text.find('.') != std::string_view::npos && !may_be_grouped(cell.text, '.') &&
             parse_number(cell.text);
    });
  });
}

CsvTable read_csv_table(Files& files, const Source& source, CsvScanner& scanner) {
  const CsvLayout layout(scanner, source);
  const std::size_t width = scanner.cells().size();
  CsvTable table{.header = kept_csv_row(files, scanner, width), .separator = scanner.separator()};
  bool has_decimal_commas = false;
  while (scanner.next_filled()) {
    // Short rows under a wide header would otherwise cost far more than their bytes.
    if (static_cast<std::int64_t>((table.rows.size() + 1) * width) > limits::kLayerCells) {
      fail(code::kLimit, scanner.row().span,
           "the table is past the limit of " + counted(limits::kLayerCells, "cell"));
    }
    layout.fit(scanner);
    table.rows.push_back(kept_csv_row(files, scanner, width));
    if (table.separator == ',' && !scanner.owns_text()) continue;  // No cell is in quotes.
    for (const CsvCell& cell : scanner.cells())
      has_decimal_commas |= has_decimal_comma(cell.text, table.separator);
  }
  // Semicolons, and a cell such as "1,5" between commas, are weaker signs of decimal commas.
  table.points_may_group =
      (has_decimal_commas && table.separator != ',') ||
      ((has_decimal_commas || table.separator == ';') && !has_decimal_points(table));
  return table;
}

}  // namespace

bool may_be_grouped(std::string_view text, char mark) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t at = text.find_first_not_of("0123456789");
  return at >= 1 && at <= 3 && text[at] == mark && text.size() == at + 4 && text[0] != '0' &&
         text.find_first_not_of("0123456789", at + 1) == std::string_view::npos;
}

bool has_decimal_comma(std::string_view text, char separator) {
  return text.find(',') != std::string_view::npos && parse_csv_number(text, separator);
}

std::optional<double> parse_csv_number(std::string_view text, char separator) {
  if (const std::optional<double> plain = parse_number(text)) return plain;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || comma == 0 || comma + 1 == text.size() ||
      (separator != ';' && may_be_grouped(text, ','))) {
    return std::nullopt;
  }
  return parse_number(std::string(text).replace(comma, 1, "."));
}

std::optional<double> CsvTable::number(std::string_view text) const {
  if (points_may_group && may_be_grouped(text, '.')) return std::nullopt;
  return parse_csv_number(text, separator);
}

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  const std::string wanted = lower_case(name);
  for (std::size_t index = 0; index < header.cells.size(); ++index) {
    if (lower_case(header.cells[index].text) == wanted) return index;
  }
  return std::nullopt;
}

std::size_t CsvTable::require_column(std::string_view name) const {
  if (const std::optional<std::size_t> found = column(name)) return *found;
  std::vector<std::string> names;
  for (const CsvCell& cell : header.cells) names.emplace_back(cell.text);
  const std::optional<std::string> near = nearest_word(name, names);
  fail(code::kBadCsv, header.span, "the header has no column " + in_quotes(name),
       near ? "is " + in_quotes(*near) + " meant for it?" : "a row must name the columns");
}

const CsvTable& parse_csv(Files& files, const Source& source, HeaderMarks header_marks) {
  CsvScanner scanner(source, header_marks);
  return files.parsed<CsvTable>(
      source, [&](Files& memory) { return read_csv_table(memory, source, scanner); },
      std::to_string(scanner.offset()) + scanner.separator());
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
  if (may_be_grouped(text, ',') || may_be_grouped(text, '.')) {
    return "it could be a decimal or thousands: write no grouping, or add a fourth decimal";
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
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

bool csv_top_names(const Source& source, std::span<const std::string_view> names) {
  const std::string top = lower_case(ascii_start(source));
  std::size_t begin = 0;
  for (int line = 0; line <= kMaxCsvTitleLines && begin < top.size(); ++line) {
    const std::size_t end = std::min(top.find_first_of("\r\n", begin), top.size());
    std::string text = top.substr(begin, end - begin);
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == ';' || c == '\t' || c == '"'; }, ',');
    const std::vector<std::string_view> cells = split(text, ',');
    const auto is_there = [&](std::string_view name) {
      return name.empty() || std::any_of(cells.begin(), cells.end(), [&](std::string_view cell) {
               return trimmed(cell) == lower_case(name);
             });
    };
    if (std::all_of(names.begin(), names.end(), is_there)) return true;
    begin = top.find_first_not_of("\r\n", end);
  }
  return false;
}

}  // namespace sortie
