#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv/stream.hpp"
#include "trace/cell.hpp"

namespace sortie {

namespace code {
inline constexpr DiagnosticCode kBadTrace{
    "bad-trace", Severity::error, "a trace or a track cannot be used",
    "A trace is a CSV file whose header names `tick` and, if it follows more than one thing, `id`. "
    "Ticks are whole numbers that never fall, and an id comes once in a tick. A track also needs "
    "numbers under `x` and `y`."};
}  // namespace code

/// Godot and pandas print the number 7 as 7.0, and it is still bullet 7.
std::string_view without_zero_fraction(std::string_view id);

/// Reads a trace a tick at a time, so memory follows the population and not the length.
class TraceReader {
 public:
  /// Reads as far as the header. Throws `Error`, as `next_tick` does, if the file is not a trace.
  TraceReader(std::unique_ptr<Reader> input, std::string name);

  [[nodiscard]] const std::string& name() const { return csv_.name(); }
  /// In lower case.
  [[nodiscard]] const std::vector<std::string>& columns() const { return csv_.columns(); }
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  /// Before the first tick: the same, but throws if there is none.
  [[nodiscard]] std::size_t require_column(std::string_view name) const;

  /// Whether the file lists events, in which an id may have many rows in a tick.
  [[nodiscard]] bool lists_events() const { return lists_events_; }
  [[nodiscard]] bool has_decimal_commas() const { return has_decimal_commas_; }
  [[nodiscard]] bool has_ids() const { return id_column_.has_value(); }
  /// Before the first tick: reads the file as one thing's, whose id is blank.
  void drop_ids() { id_column_.reset(); }

  /// Moves to the next tick that has rows.
  bool next_tick();
  [[nodiscard]] std::int64_t tick() const { return tick_; }
  [[nodiscard]] std::size_t rows() const { return lines_.size(); }
  [[nodiscard]] std::int64_t line(std::size_t row) const { return lines_[row]; }

  [[nodiscard]] TraceCell cell(std::size_t row, std::size_t column) const {
    return now_.cell(row * width_ + column);
  }
  [[nodiscard]] TraceCell id(std::size_t row) const {
    return id_column_ ? cell(row, *id_column_) : TraceCell(now_.text.data(), 0);
  }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view id) const;

  /// A cell as a number, with the file's decimal mark. Never throws.
  [[nodiscard]] std::optional<double> plain_number(std::string_view cell) const {
    return csv_.number(cell);
  }
  /// Nothing for a word. Throws for what may be a number in a spelling that is in doubt.
  [[nodiscard]] std::optional<double> number_or_word(std::size_t row, std::size_t column) const;

  /// For a cell that is read as a number. Beside decimal commas, 1.600 may be sixteen hundred, so
  /// this throws, or a later call or tick does, once the file has shown both.
  void refuse_if_grouped(std::size_t row, std::size_t column) const {
    const TraceCell text = cell(row, column);
    if (text.size() > 4 && text[text.size() - 4] == '.' && !grouped_) note_grouped(row, column);
  }

  /// Throws unless the cell is a finite number.
  [[nodiscard]] double number(std::size_t row, std::size_t column) const;

  /// The same, and throws past 1e30, which would overflow a scene's 32-bit floats.
  [[nodiscard]] double coordinate(std::size_t row, std::size_t column) const;

 private:
  struct Place {
    std::uint32_t begin;
    std::uint32_t size;
  };

  /// The cells of one tick, row by row.
  struct Cells {
    std::string text;
    std::vector<Place> places;

    [[nodiscard]] TraceCell cell(std::size_t index) const {
      return {text.data() + places[index].begin, places[index].size};
    }
  };

  [[nodiscard]] std::int64_t tick_of_row() const;
  [[nodiscard]] bool has_same_ids_as_before() const;
  [[nodiscard]] std::optional<double> read_number(std::size_t row, std::size_t column) const;
  void note_grouped(std::size_t row, std::size_t column) const;
  void note_decimal_comma(std::string_view text) const;
  void keep_row();
  void index_ids();
  /// The slot of the row that has exactly this id, or else the free slot where it would go.
  [[nodiscard]] std::size_t slot_of(std::string_view id) const;

  CsvStream csv_;
  std::size_t width_;
  std::size_t tick_column_;
  std::optional<std::size_t> id_column_;
  bool lists_events_;
  bool started_ = false;
  bool has_row_ = false;  ///< `csv_` stands on the first row of the next tick.
  std::int64_t tick_ = 0;
  Cells now_, before_;
  mutable bool has_decimal_commas_ = false;
  mutable std::optional<Diagnostic> grouped_;  ///< Of the first number such as 1.600.
  std::vector<std::int64_t> lines_;
  /// A hash table of rows by id: a row plus 1, or 0. Filling it takes 7 ns a row, against 43 for
  /// `std::unordered_map`; a whole `diff` takes about 110.
  std::vector<std::uint32_t> slots_;
};

}  // namespace sortie
