#include "formats/csv/scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/source/diagnostics.hpp"
#include "formats/source/git_leftovers.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

constexpr std::string_view kCsvSeparators = ",;\t";

bool is_csv_padding(char c) { return c == ' ' || c == '\t'; }
bool is_csv_line_end(char c) { return c == '\n' || c == '\r'; }

inline CsvCell padded_cell(const Source& source, std::size_t begin, std::size_t end) {
  const char* const bytes = source.bytes().data();
  while (begin < end && is_csv_padding(bytes[begin])) ++begin;
  while (begin < end && is_csv_padding(bytes[end - 1])) --end;
  return {{bytes + begin, end - begin}, source.span(begin, end)};
}

constexpr std::size_t kBlockBytes = 64;

/// A bit for each of the first `kBlockBytes` bytes that may end a cell or open a quote: the
/// separator, and all of ASCII up to the quote. Finding them at once leaves no branch to guess at
/// in each cell.
inline std::uint64_t stops_in_block(std::string_view bytes, char separator) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::array<std::uint64_t, kBlockBytes / 8> words;
  if (bytes.size() >= kBlockBytes) {
    std::memcpy(words.data(), bytes.data(), kBlockBytes);
  } else {
    words.fill(kEachByte * 0x80);
    std::memcpy(words.data(), bytes.data(), bytes.size());
  }
  std::uint64_t stops = 0;
#pragma GCC unroll 8
  for (const std::uint64_t word : words) {
    // Each sum carries into a byte's top bit just when the byte is plain text.
    const std::uint64_t low = word & kEachByte * 0x7f;
    const std::uint64_t above_quote = low + kEachByte * (0x7f - '"');
    const std::uint64_t no_separator = (low ^ kEachByte * separator) + kEachByte * 0x7f;
    const std::uint64_t tops = ~((above_quote & no_separator) | word) & kEachByte * 0x80;
    // The product gathers the eight top bits into its highest byte.
    stops = stops >> 8 | (tops * 0x0002040810204081 & 0xff00000000000000);
  }
  return stops;
}

std::size_t past_line_end(std::string_view bytes, std::size_t end) {
  const bool is_crlf = end + 1 < bytes.size() && bytes[end] == '\r' && bytes[end + 1] == '\n';
  return std::min(bytes.size(), end + (is_crlf ? 2 : 1));
}

/// Tabs beside another separator are only padding, but commas and semicolons together are a doubt.
char separator_of_first_row(const Source& source, std::size_t begin) {
  const std::string_view bytes = source.bytes();
  char found = 0;
  bool quoted = false;
  bool filled = false;
  for (std::size_t at = begin; at < bytes.size(); ++at) {
    const char c = bytes[at];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (is_csv_line_end(c)) {
      if (filled) break;
    } else if (kCsvSeparators.find(c) == std::string_view::npos) {
      filled = filled || c != ' ';
    } else if (found == 0 || found == '\t') {
      found = c;
    } else if (c != found && c != '\t') {
      fail(code::kBadCsv, source.span(at, at + 1),
           "the first row has both commas and semicolons, so the separator is in doubt",
           "use one of them, and put a cell that holds the other in quotes");
    }
  }
  return found == 0 ? ',' : found;
}

}  // namespace

CsvScanner::CsvScanner(const Source& source, HeaderMarks header_marks)
    : source_(&source), offset_(source.text_begin()) {
  refuse_lfs_pointer(source);
  // Excel's way to name the separator: a first line such as "sep=;".
  const std::string_view top = source.bytes().substr(offset_, 6);
  const bool is_named = top.size() == 6 && top.starts_with("sep=") && is_csv_line_end(top[5]) &&
                        kCsvSeparators.find(top[4]) != std::string_view::npos;
  if (is_named) {
    separator_ = top[4];
    next();
  }
  if (!seek_header(header_marks, is_named ? top.substr(4, 1) : kCsvSeparators) && !is_named) {
    separator_ = separator_of_first_row(source, offset_);
  }
}

/// Tries each of the first lines with each separator. Rows above the header are a title and notes,
/// unless one has a number for a cell: that may be data, which must not be dropped in silence.
bool CsvScanner::seek_header(HeaderMarks marks, std::string_view separators) {
  const std::string_view bytes = source_->bytes();
  std::optional<Span> number_above;
  std::size_t begin = offset_;
  for (int line = 0; line <= kMaxCsvTitleLines && !marks.empty() && begin < bytes.size(); ++line) {
    const std::size_t end = std::min(bytes.find_first_of("\r\n", begin), bytes.size());
    const std::string_view text = bytes.substr(begin, end - begin);
    const auto bare = [](std::string_view cell) {
      cell = trimmed(cell);
      return cell.size() > 1 && cell.starts_with('"') ? trimmed(cell.substr(1, cell.size() - 2))
                                                      : cell;
    };
    const auto is_mark = [&](std::string_view cell) {
      return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
        return lower_case(bare(cell)) == lower_case(mark);
      });
    };
    std::string fitting;
    bool has_number = false;
    for (const char separator : separators) {
      const std::vector<std::string_view> cells = split(text, separator);
      if (std::any_of(cells.begin(), cells.end(), is_mark)) fitting += separator;
      has_number |= std::any_of(cells.begin(), cells.end(),
                                [&](auto cell) { return parse_number(bare(cell)).has_value(); });
    }
    if (!fitting.empty()) {
      if (number_above) {
        fail(code::kBadCsv, *number_above, "this row is above the header, and may be data",
             "move it below the header, or remove it");
      }
      offset_ = begin;
      lines_read_ += line;
      separator_ = fitting.size() == 1 ? fitting[0] : separator_of_first_row(*source_, begin);
      return true;
    }
    if (has_number && !number_above) number_above = source_->span(begin, end);
    begin = past_line_end(bytes, end);
  }
  return false;
}

bool CsvScanner::next() {
  const std::string_view bytes = source_->bytes();
  if (offset_ >= bytes.size()) return false;
  // A marker could pass for a row of text. A row of = alone may well be a rule that someone drew.
  if (bytes[offset_] == '<' || bytes[offset_] == '>') refuse_merge_marker(*source_, offset_);
  if (!unquoted_.empty()) unquoted_.clear();
  lines_before_ = lines_read_++;
  std::size_t end = 0;
  if (!split_plain_row(end)) end = split_quoted_row();
  span_ = source_->span(offset_, end);
  offset_ = past_line_end(bytes, end);
  return true;
}

bool CsvScanner::next_filled() {
  while (next()) {
    for (const CsvCell& cell : cells_) {
      if (!cell.text.empty()) return true;
    }
  }
  return false;
}

/// Nearly every row of a trace has no quotes, and cutting it in place copies nothing.
bool CsvScanner::split_plain_row(std::size_t& end) {
  const std::string_view bytes = source_->bytes();
  const char separator = separator_;
  std::size_t begin = offset_;
  bool is_padded = false;
  std::size_t block = begin;
  std::size_t count = 0;  // Rows are alike, so the last one's cells are written over.
  for (std::uint64_t stops = stops_in_block(bytes.substr(block), separator);; stops &= stops - 1) {
    while (stops == 0 && (block += kBlockBytes) < bytes.size())
      stops = stops_in_block(bytes.substr(block), separator);
    const std::size_t at = stops == 0 ? bytes.size() : block + std::countr_zero(stops);
    const char c = stops == 0 ? '\n' : bytes[at];
    if (c != separator && !is_csv_line_end(c)) {
      if (c == '"') return false;
      is_padded = true;
      continue;
    }
    if (count == cells_.size()) cells_.emplace_back();
    cells_[count++] = {{bytes.data() + begin, at - begin}, source_->span(begin, at)};
    begin = at + 1;
    if (c != separator) break;
  }
  end = begin - 1;
  if (count < cells_.size()) cells_.resize(count);
  for (CsvCell& cell : std::span(cells_).first(is_padded ? cells_.size() : 0)) {
    cell = padded_cell(*source_, cell.span.begin, cell.span.end);
  }
  return true;
}

/// Adds the cell that starts at `begin` and opens its quotes at `quote`, and returns its end.
std::size_t CsvScanner::add_quoted_cell(std::size_t begin, std::size_t quote) {
  const std::string_view bytes = source_->bytes();
  std::string& text = unquoted_.emplace_back();
  std::size_t at = quote;
  do {
    if (at != quote) text += '"';
    const std::size_t close = bytes.find('"', at + 1);
    if (close == std::string_view::npos) {
      fail(code::kBadCsv, source_->span(quote, quote + 1), "this quote is never closed");
    }
    text += bytes.substr(at + 1, close - at - 1);
    at = close + 1;
  } while (bytes.substr(at, 1) == "\"");
  lines_read_ += std::count(text.begin(), text.end(), source_->line_end());
  while (at < bytes.size() && bytes[at] != separator_ && is_csv_padding(bytes[at])) ++at;
  cells_.push_back({text, padded_cell(*source_, begin, at).span});
  return at;
}

std::size_t CsvScanner::split_quoted_row() {
  cells_.clear();
  const std::string_view bytes = source_->bytes();
  const std::string stops{separator_, '\r', '\n', '"'};
  for (std::size_t begin = offset_;;) {
    std::size_t end = std::min(bytes.find_first_of(stops, begin), bytes.size());
    const CsvCell plain = padded_cell(*source_, begin, end);
    if (plain.text.empty() && bytes.substr(end, 1) == "\"") {
      end = add_quoted_cell(begin, end);
    } else {
      cells_.push_back({unquoted_.emplace_back(plain.text), plain.span});
    }
    if (end == bytes.size() || is_csv_line_end(bytes[end])) return end;
    if (bytes[end] != separator_) {
      fail(code::kBadCsv, source_->span(begin, end + 1), "a quote is in the middle of a cell",
           "put the whole cell in quotes, and double each quote inside it");
    }
    begin = end + 1;
  }
}

}  // namespace sortie
