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

std::vector<ActionChange> read_input_track(const std::string& path, Files& files) {
  constexpr std::array<std::string_view, 2> kMarks{"tick", "action"};
  const CsvTable& table = parse_csv(files, files.read_text(path), kMarks);
  const std::size_t tick_column = table.require_column("tick");
  const std::size_t action_column = table.require_column("action");
  const std::size_t strength_column = table.require_column("strength");

  std::vector<ActionChange> changes;
  for (const CsvRow& row : table.rows) {
    const CsvCell& action = row.cells[action_column];
    const double tick = table.number(row.cells[tick_column].text).value_or(-1);
    const double strength = table.number(row.cells[strength_column].text).value_or(-1);
    const auto refuse = [&](std::size_t column, std::string_view expected) {
      const CsvCell& cell = row.cells[column];
      fail(code::kInvalidValue, cell.span,
           fmt::format("expected {}, not {}", expected, in_quotes(cell.text)),
           csv_number_hint(cell.text));
    };
    if (tick < 0 || tick > limits::kTicks || tick != std::floor(tick)) {
      refuse(tick_column, "a whole tick from 0 to " + with_commas(limits::kTicks));
    }
    if (action.text.empty()) refuse(action_column, "the name of an action");
    if (strength < 0 || strength > 1) refuse(strength_column, "a strength from 0 (released) to 1");
    changes.push_back(
        {static_cast<std::int64_t>(tick), std::string(action.text), strength, action.span});
  }
  std::ranges::stable_sort(changes, {}, &ActionChange::tick);
  return changes;
}

}  // namespace sortie::record
