#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "formats/csv/csv.hpp"

// What the whole-file and the streaming CSV readers share.

namespace sortie {

/// How many lines of title and notes may stand above a header.
inline constexpr int kMaxCsvTitleLines = 16;

/// Cuts a source into rows and cells.
class CsvScanner {
 public:
  /// Starts at the header, and takes the separator from it. That is the first row, near the top,
  /// to have one of `header_marks` for a cell; if none has, it is the first row of all.
  explicit CsvScanner(const Source& source, HeaderMarks header_marks = {});
  /// Goes on with a later piece of a file.
  CsvScanner(const Source& source, char separator) : source_(&source), separator_(separator) {}

  /// Moves to the next row, blank or not. Its cells last until the next call.
  bool next();
  bool next_filled();

  [[nodiscard]] std::vector<CsvCell>& cells() { return cells_; }
  [[nodiscard]] CsvRow row() const { return {cells_, span_}; }
  /// Whether the cells' text is the scanner's own, and not a part of the source.
  [[nodiscard]] bool owns_text() const { return !unquoted_.empty(); }
  [[nodiscard]] char separator() const { return separator_; }
  /// Where the next row starts.
  [[nodiscard]] std::size_t offset() const { return offset_; }

  /// Lines before this row, and lines up to its end.
  [[nodiscard]] std::int64_t lines_before() const { return lines_before_; }
  [[nodiscard]] std::int64_t lines_read() const { return lines_read_; }

 private:
  bool seek_header(HeaderMarks marks, std::string_view separators);
  bool split_plain_row(std::size_t& end);
  std::size_t add_quoted_cell(std::size_t begin, std::size_t quote);
  std::size_t split_quoted_row();

  const Source* source_;
  char separator_ = ',';
  std::size_t offset_ = 0;
  std::int64_t lines_before_ = 0;
  std::int64_t lines_read_ = 0;
  Span span_;
  std::vector<CsvCell> cells_;
  std::deque<std::string> unquoted_;
};

/// Which of a file's columns have names.
class CsvLayout {
 public:
  /// Moves `scanner` to the header, checks it, and leaves its named cells there.
  CsvLayout(CsvScanner& scanner, const Source& source);

  /// Leaves the scanner's row with the cells of the named columns; a short row stays short.
  void fit(CsvScanner& scanner) const {
    if (!is_all_named_ || scanner.cells().size() > names_) drop_unnamed(scanner);
  }

 private:
  void drop_unnamed(CsvScanner& scanner) const;

  std::vector<bool> named_;
  std::size_t names_ = 0;
  bool is_all_named_ = false;
};

}  // namespace sortie
