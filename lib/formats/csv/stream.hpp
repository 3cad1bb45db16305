#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/csv/scanner.hpp"
#include "formats/files/stream.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

/// Reads a CSV file of any size a row at a time, by the rules of `parse_csv`. But a short row is an
/// error here: programs write these files, so it means that one was cut off.
class CsvStream {
 public:
  /// Reads as far as the header. `name` is for messages.
  CsvStream(std::unique_ptr<Reader> input, std::string name, HeaderMarks header_marks = {});

  [[nodiscard]] std::optional<double> number(std::string_view text) const {
    return parse_csv_number(text, scanner_->separator());
  }

  [[nodiscard]] char separator() const { return scanner_->separator(); }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// In lower case.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }

  /// Moves to the next row that is not blank. Its cells last until the next call.
  bool next();
  [[nodiscard]] std::span<const CsvCell> cells() const { return scanner_->row().cells; }
  [[nodiscard]] std::int64_t line() const { return lines_passed_ + scanner_->lines_before() + 1; }

  /// Throws at a cell of this row, or of the header before the first `next`.
  [[noreturn]] void fail_at(const DiagnosticCode& code, std::size_t column, std::string message,
                            std::string hint = {}) const;

 private:
  void read_piece();
  [[noreturn]] void throw_placed(Diagnostic in_piece) const;

  std::unique_ptr<Reader> input_;
  std::string name_;
  std::string unread_;
  bool ended_ = false;
  std::unique_ptr<Source> piece_;  ///< Whole rows.
  std::int64_t lines_passed_ = 0;  ///< Before the piece.
  std::optional<CsvScanner> scanner_;
  std::optional<CsvLayout> layout_;
  std::vector<std::string> columns_;
};

}  // namespace sortie
