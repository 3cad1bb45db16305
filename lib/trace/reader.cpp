#include "trace/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"
#include "sortie/core/hash.hpp"

namespace sortie {
namespace {

constexpr std::array<std::string_view, 1> kTraceMarks{"tick"};

}  // namespace

std::string_view without_zero_fraction(std::string_view id) {
  if (!id.ends_with('0')) return id;
  const std::size_t point = id.find_last_not_of('0');
  const bool is_whole_number = point != std::string_view::npos && point > 0 && id[point] == '.' &&
                               id.find_first_not_of("0123456789") == point;
  return is_whole_number ? id.substr(0, point) : id;
}

TraceReader::TraceReader(std::unique_ptr<Reader> input, std::string name)
    : csv_(std::move(input), std::move(name), kTraceMarks),
      width_(columns().size()),
      tick_column_(require_column("tick")),
      id_column_(column("id")),
      lists_events_(id_column_ && column("event") && column("name") && column("value") &&
                    !column("x")) {}

std::optional<std::size_t> TraceReader::column(std::string_view name) const {
  const auto found = std::find(columns().begin(), columns().end(), lower_case(name));
  if (found == columns().end()) return std::nullopt;
  return found - columns().begin();
}

std::size_t TraceReader::require_column(std::string_view name) const {
  if (const std::optional<std::size_t> found = column(name)) return *found;
  csv_.fail_at(code::kBadTrace, 0, "the header has no column " + in_quotes(name),
               "a row must name the columns, as in tick,id,x,y");
}

bool TraceReader::next_tick() {
  if (!started_) has_row_ = csv_.next();
  started_ = true;
  std::swap(now_, before_);
  now_.text.clear();

  lines_.clear();
  if (!has_row_) return false;

  tick_ = tick_of_row();
  const std::string spelling(csv_.cells()[tick_column_].text);
  do {
    keep_row();
    has_row_ = csv_.next();
  } while (has_row_ && (csv_.cells()[tick_column_].text == spelling || tick_of_row() == tick_));
  now_.text.append(TraceCell::kSpareBytes, '\0');
  now_.places.resize(rows() * width_);
  refuse_if_grouped(0, tick_column_);
  if (!lists_events_ && !has_same_ids_as_before()) index_ids();
  if (has_row_ && tick_of_row() < tick_) {
    csv_.fail_at(code::kBadTrace, tick_column_,
                 fmt::format("the ticks fall, from {} to {}", tick_, tick_of_row()),
                 "sort the rows by tick, and keep one run to a file");
  }
  return true;
}

std::int64_t TraceReader::tick_of_row() const {
  const std::string_view text = csv_.cells()[tick_column_].text;
  const std::optional<std::int64_t> tick = parse_integer(text);
  if (!tick || *tick < 0) {
    csv_.fail_at(code::kBadTrace, tick_column_,
                 "a tick must be a whole number, 0 or more, not " + in_quotes(text),
                 lower_case(text) == "tick" ? "this is a second header: keep one run to a file"
                                            : csv_number_hint(text));
  }
  return *tick;
}

void TraceReader::keep_row() {
  const std::span<const CsvCell> cells = csv_.cells();
  if (static_cast<std::int64_t>(now_.text.size() + rows() * width_) > limits::kFileBytes) {
    csv_.fail_at(code::kLimit, tick_column_,
                 fmt::format("the rows of tick {} are past the limit of {} MiB", tick_,
                             limits::kFileBytes >> 20));
  }
  lines_.push_back(csv_.line());
  if (csv_.separator() != ',') {
    for (std::size_t column = 0; column < width_; ++column) {
      if (column != id_column_) note_decimal_comma(cells[column].text);
    }
  }
  if (now_.places.size() < rows() * width_) now_.places.resize(rows() * width_);
  auto keep = [next = &now_.places[(rows() - 1) * width_]](std::size_t begin,
                                                           const CsvCell& cell) mutable {
    *next++ = {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(cell.text.size())};
  };
  // Without quotes the cells lie in the source, and one copy takes them all.
  const Span first = cells.front().span;
  if (cells.front().text.data() == first.source->bytes().data() + first.begin) {
    const std::size_t start = now_.text.size();
    for (const CsvCell& cell : cells) keep(start + cell.span.begin - first.begin, cell);
    now_.text.append(cells.front().text.data(), cells.back().span.end - first.begin);
    return;
  }
  for (const CsvCell& cell : cells) {
    keep(now_.text.size(), cell);
    now_.text += cell.text;
  }
}

// If so, the last tick's index of ids serves again.
bool TraceReader::has_same_ids_as_before() const {
  if (!id_column_ || now_.places.size() != before_.places.size()) return false;
  for (std::size_t index = *id_column_; index < now_.places.size(); index += width_) {
    if (!now_.cell(index).is_spelt_as(before_.cell(index))) return false;
  }
  return true;
}

void TraceReader::index_ids() {
  slots_.assign(std::bit_ceil(rows() * 2), 0);
  for (std::size_t row = 0; row < rows(); ++row) {
    std::uint32_t& slot = slots_[slot_of(id(row))];
    if (slot != 0) {
      const std::string earlier = fmt::format("the first is on line {}", line(slot - 1));
      throw Error(
          has_ids()
              ? diagnose_file(code::kBadTrace, name(), line(row),
                              fmt::format("tick {} has two rows for {}", tick_, in_quotes(id(row))),
                              earlier)
              : diagnose_file(code::kBadTrace, name(), line(row),
                              fmt::format("tick {} has two rows", tick_),
                              earlier + "; to follow several things, a trace needs an id column"));
    }
    slot = static_cast<std::uint32_t>(row + 1);
  }
  // 7.0 is 7, unless this tick has both.
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::string_view whole = without_zero_fraction(id(row));
    if (whole.size() == id(row).size() || slots_[slot_of(whole)] != 0) continue;
    now_.places[row * width_ + *id_column_].size = static_cast<std::uint32_t>(whole.size());
  }
}

std::size_t TraceReader::slot_of(std::string_view wanted) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash_text(without_zero_fraction(wanted)) & mask;
  while (slots_[slot] != 0 && id(slots_[slot] - 1) != wanted) slot = (slot + 1) & mask;
  return slot;
}

std::optional<std::size_t> TraceReader::find(std::string_view id) const {
  if (rows() == 0) return std::nullopt;
  std::uint32_t slot = slots_[slot_of(id)];
  if (slot == 0) slot = slots_[slot_of(without_zero_fraction(id))];
  return slot == 0 ? std::nullopt : std::optional<std::size_t>(slot - 1);
}

void TraceReader::note_grouped(std::size_t row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  if (!may_be_grouped(text, '.')) return;
  grouped_ = diagnose_file(code::kBadTrace, name(), line(row),
                           fmt::format("{} is {}, in a file that has decimal commas",
                                       in_quotes(columns()[column]), in_quotes(text)),
                           csv_number_hint(text));
  if (has_decimal_commas_) throw Error(*grouped_);
}

void TraceReader::note_decimal_comma(std::string_view text) const {
  if (has_decimal_commas_ || !has_decimal_comma(text, csv_.separator())) return;
  has_decimal_commas_ = true;
  if (grouped_) throw Error(*grouped_);
}

std::optional<double> TraceReader::read_number(std::size_t row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  refuse_if_grouped(row, column);
  if (const std::optional<double> plain = parse_number(text)) return plain;
  note_decimal_comma(text);
  return csv_.number(text);
}

std::optional<double> TraceReader::number_or_word(std::size_t row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  const std::optional<double> value = read_number(row, column);
  return value || csv_number_hint(text).empty() ? value : number(row, column);
}

double TraceReader::coordinate(std::size_t row, std::size_t column) const {
  const double value = number(row, column);
  if (std::abs(value) <= 1e30) return value;
  throw Error(diagnose_file(code::kLimit, name(), line(row),
                            in_quotes(cell(row, column)) + " is past the limit of 1e30"));
}

double TraceReader::number(std::size_t row, std::size_t column) const {
  const std::string_view text = cell(row, column);
  if (const std::optional<double> value = read_number(row, column)) return *value;
  throw Error(diagnose_file(
      code::kBadTrace, name(), line(row),
      fmt::format("{} must be a number, not {}", in_quotes(columns()[column]), in_quotes(text)),
      csv_number_hint(text)));
}

}  // namespace sortie
