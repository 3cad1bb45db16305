#include "commands/record/input_track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/csv/csv.hpp"
#include "formats/source/codes.hpp"
#include "formats/source/diagnostics.hpp"
#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::record {
namespace {

[[noreturn]] void refuse_cell(const CsvCell& cell, std::string_view expected) {
  fail(code::kInvalidValue, cell.span,
       fmt::format("expected {}, not {}", expected, in_quotes(cell.text)),
       csv_number_hint(cell.text));
}

double read_strength(const CsvTable& table, const CsvCell& cell, std::string_view action) {
  if (cell.text.empty() && (action == "mouse:move" || action.starts_with("click:"))) return 1;
  const bool is_axis = action.starts_with("axis:");
  const std::optional<double> strength = table.number(cell.text);
  if (!strength || *strength < (is_axis ? -1 : 0) || *strength > 1)
    refuse_cell(cell, is_axis ? "a strength from -1 to 1" : "a strength from 0 (released) to 1");
  return *strength;
}

double read_pixels(const CsvTable& table, const CsvCell& cell) {
  constexpr double kFarthest = 1e6;
  const std::optional<double> pixels = table.number(cell.text);
  if (!pixels || std::abs(*pixels) > kFarthest)
    refuse_cell(cell, "a place in the viewport's pixels");
  return *pixels;
}

}  // namespace

std::vector<InputRow> read_input_track(const std::string& path, Files& files) {
  constexpr std::array<std::string_view, 2> kMarks{"tick", "action"};
  const CsvTable& table = parse_csv(files, files.read_text(path), kMarks);
  const std::size_t tick_column = table.require_column("tick");
  const std::size_t action_column = table.require_column("action");
  const std::size_t strength_column = table.require_column("strength");
  const std::optional<std::size_t> x_column = table.column("x");
  const std::optional<std::size_t> y_column = table.column("y");

  std::vector<InputRow> rows;
  for (const CsvRow& row : table.rows) {
    const CsvCell& action = row.cells[action_column];
    const double tick = table.number(row.cells[tick_column].text).value_or(-1);
    if (tick < 0 || tick > limits::kTicks || tick != std::floor(tick))
      refuse_cell(row.cells[tick_column], "a whole tick from 0 to " + with_commas(limits::kTicks));
    if (action.text.empty()) refuse_cell(action, "the name of an action");
    InputRow& read = rows.emplace_back(
        InputRow{.tick = static_cast<std::int64_t>(tick),
                 .action = std::string(action.text),
                 .strength = read_strength(table, row.cells[strength_column], action.text),
                 .action_span = action.span});
    const auto is_given = [&](auto column) { return column && !row.cells[*column].text.empty(); };
    if (action.text == "mouse:move" || is_given(x_column) || is_given(y_column)) {
      read.pointer = Vec2d{read_pixels(table, row.cells[table.require_column("x")]),
                           read_pixels(table, row.cells[table.require_column("y")])};
    }
  }
  std::ranges::stable_sort(rows, {}, &InputRow::tick);
  return rows;
}

std::string input_track_text(std::span<const InputRow> rows) {
  const bool has_pointer =
      std::ranges::any_of(rows, [](const InputRow& row) { return row.pointer.has_value(); });
  std::string text = has_pointer ? "tick,action,strength,x,y\n" : "tick,action,strength\n";
  for (const InputRow& row : rows) {
    // The engine holds these as floats, whose shortest form reads back the same.
    text +=
        fmt::format("{},{},{}", row.tick, csv_cell(row.action), static_cast<float>(row.strength));
    if (row.pointer) {
      text += fmt::format(",{},{}", static_cast<float>(row.pointer->x),
                          static_cast<float>(row.pointer->y));
    }
    text += has_pointer && !row.pointer ? ",,\n" : "\n";
  }
  return text;
}

}  // namespace sortie::record
