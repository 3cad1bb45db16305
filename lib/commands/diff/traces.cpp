#include <fmt/core.h>

#include <algorithm>

#include "commands/diff/comparison.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

constexpr std::size_t kIdsInWords = 12;

/// Enough digits for any trace, and too few for the noise of a subtraction.
std::string distance_text(double distance) { return fmt::format("{:.9g}", distance); }

std::string cell_in_words(const std::string& text) {
  if (text.empty()) return "blank";
  return parse_number(text) ? text : in_quotes(text);
}

std::string mismatch_line(const Mismatch& found) {
  std::string line = fmt::format("tick {}", found.tick);
  if (!found.id.empty()) line += ", id " + in_quotes(found.id);
  if (found.type == Mismatch::Type::missing_row) return line + ": the row is missing";
  if (found.type == Mismatch::Type::extra_row) return line + ": the row is extra";
  line += fmt::format(", column {}: expected {}, actual {}", report::escape_line(found.column),
                      cell_in_words(found.expected), cell_in_words(found.actual));
  return found.distance ? line + " (off by " + distance_text(*found.distance) + ")" : line;
}

std::string names_in_words(const std::vector<std::string>& names, bool cut = false) {
  std::string text;
  for (std::size_t index = 0; index < std::min(names.size(), kIdsInWords); ++index) {
    text += (index == 0 ? "" : ", ") + in_quotes(names[index]);
  }
  if (names.size() <= kIdsInWords) return text;
  return fmt::format("{} and {}{} more", text, cut ? "over " : "",
                     with_commas(static_cast<std::int64_t>(names.size() - kIdsInWords)));
}

std::string totals_in_words(const TraceComparison& found) {
  std::vector<std::string> parts;
  if (found.different_values > 0) {
    std::string columns;
    for (const ColumnTally& column : found.columns) {
      if (column.different == 0) continue;
      columns += fmt::format("{}{} {}", columns.empty() ? "" : ", ",
                             report::escape_line(column.name), with_commas(column.different));
    }
    parts.push_back(fmt::format("{} of {} ({})", with_commas(found.different_values),
                                counted(found.values, "value"), columns));
  }
  if (found.missing_rows > 0) parts.push_back(counted(found.missing_rows, "missing row"));
  if (found.extra_rows > 0) parts.push_back(counted(found.extra_rows, "extra row"));
  const std::int64_t first = found.first->tick;
  return listed(parts) +
         (first == found.last_different_tick
              ? fmt::format(", at tick {}", first)
              : fmt::format(", from tick {} to {}", first, found.last_different_tick));
}

std::string agreement_text(const TraceComparison& found) {
  const auto widest = std::max_element(
      found.columns.begin(), found.columns.end(),
      [](const auto& a, const auto& b) { return a.greatest_distance < b.greatest_distance; });
  std::string text =
      fmt::format("same: {} in {}", counted(found.values, "value"), counted(found.rows, "row"));
  if (widest->greatest_distance > 0) {
    text += fmt::format(", off by at most {} ({})", distance_text(widest->greatest_distance),
                        report::escape_line(widest->name));
  }
  return text + "\n";
}

std::string disagreement_text(const TraceComparison& found, const std::string& expected,
                              const std::string& actual) {
  std::string text;
  if (found.first) {
    text += "first difference: " + mismatch_line(*found.first) + "\n";
    std::vector<std::string> places;
    for (const auto& [name, line] : {std::pair(expected, found.first->expected_line),
                                     std::pair(actual, found.first->actual_line)}) {
      if (line > 0) places.push_back(fmt::format("{}:{}", report::escape_line(name), line));
    }
    text += "               at " + listed(places) + "\n";
  }
  if (found.worst) text += "worst difference: " + mismatch_line(*found.worst) + "\n";
  if (!found.ids.empty())
    text += "ids affected: " + names_in_words(found.ids, found.more_ids) + "\n";
  if (!found.missing_columns.empty()) {
    text += "missing columns: " + names_in_words(found.missing_columns) + "\n";
  }
  if (!found.extra_columns.empty()) {
    text += "extra columns: " + names_in_words(found.extra_columns) + "\n";
  }
  if (found.first) text += "different: " + totals_in_words(found) + "\n";
  return text;
}

Json trace_cell_json(const std::string& text) {
  const std::optional<double> number = parse_number(text);
  return number ? Json(*number) : Json(text);
}

Json mismatch_json(const std::optional<Mismatch>& found) {
  if (!found) return {};
  constexpr std::array kTypes{"value", "missing_row", "extra_row"};
  Json fields{{"type", kTypes[static_cast<std::size_t>(found->type)]},
              {"tick", found->tick},
              {"id", found->id}};
  if (found->type == Mismatch::Type::value) {
    fields["column"] = found->column;
    fields["expected"] = trace_cell_json(found->expected);
    fields["actual"] = trace_cell_json(found->actual);
    fields["distance"] = found->distance ? json_number(distance_text(*found->distance)) : Json();
  }
  if (found->expected_line > 0) fields["expected_line"] = found->expected_line;
  if (found->actual_line > 0) fields["actual_line"] = found->actual_line;
  return fields;
}

std::string trace_comparison_json(const TraceComparison& found) {
  const auto column_json = [](const ColumnTally& column) {
    return Json{{"name", column.name},
                {"different", column.different},
                {"greatest_distance", json_number(distance_text(column.greatest_distance))}};
  };
  return json_line({{"kind", "trace"},
                    {"same", found.same()},
                    {"first", mismatch_json(found.first)},
                    {"worst", mismatch_json(found.worst)},
                    {"ids", found.ids},
                    {"more_ids", found.more_ids},
                    {"rows", found.rows},
                    {"values", found.values},
                    {"different_values", found.different_values},
                    {"missing_rows", found.missing_rows},
                    {"extra_rows", found.extra_rows},
                    {"missing_columns", found.missing_columns},
                    {"columns", json_list(found.columns, column_json)}});
}

Comparison diff_events(TraceReader& want, TraceReader& got, const Tolerances& tolerances) {
  const EventComparison found = compare_events(want, got, tolerances);
  std::vector<std::string> named = tolerances.ignored;
  for (const auto& [name, tolerance] : tolerances.by_column) named.push_back(name);
  for (const std::string& name : named) {
    if (found.names.contains(lower_case(name))) continue;
    fail_file(code::kUsage, want.name(), "no value or event is called " + in_quotes(name),
              suggestion(name, std::vector(found.names.begin(), found.names.end()), "the names"));
  }
  return describe_events(found, want.name(), got.name());
}

}  // namespace

TraceReader TraceInput::open(Files& files) const {
  return {bytes ? std::make_unique<BytesReader>(*bytes) : files.stream(name),
          name == "-" ? "<stdin>" : name};
}

Comparison diff_traces(Files& files, const TraceInput& expected, const TraceInput& actual,
                       const Tolerances& tolerances, Illustrate illustrate) {
  TraceReader want = expected.open(files);
  TraceReader got = actual.open(files);
  if (want.lists_events() || got.lists_events()) return diff_events(want, got, tolerances);
  const TraceComparison found = compare_traces(want, got, tolerances);
  Comparison comparison{.same = found.same(),
                        .text = found.same() ? agreement_text(found)
                                             : disagreement_text(found, want.name(), got.name()),
                        .json = trace_comparison_json(found) + "\n"};
  if (illustrate == Illustrate::yes) {
    TraceReader want_again = expected.open(files);
    TraceReader got_again = actual.open(files);
    illustrate_traces(want_again, got_again, found, comparison);
  }
  return comparison;
}

}  // namespace sortie
