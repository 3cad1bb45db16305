#include "commands/test/products.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/image/png.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::suite {
namespace {

constexpr const char* kOutputName = "output";

Comparison compare_trace_product(Files& files, const Case& test, const Tolerances& tolerances,
                                 std::string_view output, bool illustrate, Verdict& verdict) {
  const auto compare = [&](Illustrate pictures) {
    return diff_traces(files, {test.reference()}, {kOutputName, output}, tolerances, pictures);
  };
  Comparison comparison = compare(Illustrate::no);
  if (comparison.same || !illustrate) return comparison;
  comparison = compare(Illustrate::yes);
  verdict.expected.excerpt = comparison.expected_excerpt;
  verdict.actual.excerpt = comparison.actual_excerpt;
  return comparison;
}

Comparison compare_picture_product(Files& files, const Case& test, std::string_view output,
                                   bool illustrate, Verdict& verdict) {
  const std::string_view golden = files.read_bytes(test.reference()).bytes();
  if (illustrate) verdict.actual.png = output;
  // Another zlib gives other bytes for the same pixels, so only equal bytes settle it.
  if (golden == output && test.entry->tolerances.absolute == 0 && canvas::is_png(output)) return {};
  Comparison comparison = diff_pictures(
      canvas::decode_png(golden, test.reference()), canvas::decode_png(output, kOutputName),
      test.entry->tolerances.absolute, illustrate ? Illustrate::yes : Illustrate::no);
  if (illustrate && !comparison.same) verdict.expected.png = golden;
  return comparison;
}

/// A hash or a summary: the same lines, whatever ends them.
Comparison compare_text_product(Files& files, const std::string& reference, std::string_view output,
                                bool illustrate, Verdict& verdict) {
  const Source& source = files.read_text(reference);
  const std::string_view golden = source.bytes().substr(source.text_begin());
  const std::vector<std::string_view> want = split(trimmed(golden), '\n');
  const std::vector<std::string_view> got = split(trimmed(output), '\n');
  for (std::size_t line = 0; line < std::max(want.size(), got.size()); ++line) {
    const std::string_view a = line < want.size() ? trimmed(want[line]) : "nothing";
    const std::string_view b = line < got.size() ? trimmed(got[line]) : "nothing";
    if (a == b) continue;
    if (illustrate) {
      verdict.expected.text = golden;
      verdict.actual.text = output;
    }
    return {.same = false,
            .text = fmt::format("first difference: {}:{}\nexpected: {}\nactual:   {}\n",
                                report::escape_line(reference), line + 1, report::escape_line(a),
                                report::escape_line(b))};
  }
  return {};
}

TraceExcerpt excerpt_of(std::span<const EventMismatch> firsts,
                        std::optional<std::string> EventMismatch::*side) {
  constexpr std::size_t kRows = 12;
  TraceExcerpt excerpt{
      .columns = {"tick", "id", "event", "name", "value"}, .marked_row = 0, .marked_column = 4};
  for (const EventMismatch& found : firsts.first(std::min(firsts.size(), kRows))) {
    excerpt.rows.push_back({std::to_string(found.tick), found.id, found.event, found.name,
                            (found.*side).value_or("(no such row)")});
  }
  return excerpt;
}

}  // namespace

Tolerances trace_tolerances(Files& files, const Case& test, std::string_view output,
                            std::string_view events) {
  Tolerances tolerances = test.tolerances();
  if (events.empty() || output.empty() || test.product != Product::trace ||
      (tolerances.ignored.empty() && tolerances.by_column.empty())) {
    return tolerances;
  }
  const TraceInput own{kOutputName, events};
  TraceReader once = own.open(files);
  TraceReader again = own.open(files);
  const std::set<std::string> names = compare_events(once, again, {}).names;
  const std::string header = "," + lower_case(output.substr(0, output.find('\n'))) + ",";
  const auto is_of_events = [&](const std::string& name) {
    return names.contains(lower_case(name)) &&
           header.find("," + lower_case(name) + ",") == std::string::npos;
  };
  std::erase_if(tolerances.ignored, is_of_events);
  std::erase_if(tolerances.by_column, [&](const auto& entry) { return is_of_events(entry.first); });
  return tolerances;
}

std::vector<EventMismatch> compare_case_events(Files& files, const Case& test,
                                               std::string_view events, bool is_output_same,
                                               bool illustrate, Verdict& verdict) {
  TraceReader want = TraceInput{test.events_golden}.open(files);
  TraceReader got = TraceInput{kOutputName, events}.open(files);
  EventComparison found = compare_events(want, got, test.tolerances());
  if (found.firsts.empty()) return {};
  const std::string text = describe_events(found, want.name(), got.name()).text;
  // After a change in the output, the first change in the events is enough.
  verdict.text = is_output_same
                     ? text
                     : verdict.text + "in the events, the " + text.substr(0, text.find('\n') + 1);
  if (illustrate && verdict.actual.empty()) {
    verdict.expected.excerpt = excerpt_of(found.firsts, &EventMismatch::expected);
    verdict.actual.excerpt = excerpt_of(found.firsts, &EventMismatch::actual);
  }
  return std::move(found.firsts);
}

Outcome compare_product(Files& files, const Case& test, const Tolerances& tolerances,
                        std::string_view output, bool illustrate, Verdict& verdict) {
  const Comparison comparison =
      test.product == Product::trace
          ? compare_trace_product(files, test, tolerances, output, illustrate, verdict)
      : test.product == Product::picture
          ? compare_picture_product(files, test, output, illustrate, verdict)
          : compare_text_product(files, test.reference(), output, illustrate, verdict);
  verdict.text = comparison.text;
  if (comparison.same) return Outcome::yes;
  if (comparison.plot) verdict.difference.png = canvas::encode_png(*comparison.plot);
  return Outcome::no;
}

void check_product(Files& files, const Case& test, const Tolerances& tolerances,
                   std::string_view output, bool illustrate, Verdict& verdict) {
  const bool show = illustrate && verdict.actual.empty();
  if (test.product == Product::trace) {
    const TraceInput trace{kOutputName, output};
    const Comparison itself =
        diff_traces(files, trace, trace, tolerances, show ? Illustrate::yes : Illustrate::no);
    if (itself.plot) verdict.actual.png = canvas::encode_png(*itself.plot);
  } else if (test.product == Product::picture) {
    const Image picture = canvas::decode_png(output, kOutputName);
    diff_pictures(picture, picture, test.entry->tolerances.absolute, Illustrate::no);
    if (show) verdict.actual.png = output;
  } else if (trimmed(output).empty()) {
    fail_usage("the command printed nothing to compare");
  } else if (show) {
    verdict.actual.text = output;
  }
}

}  // namespace sortie::suite
