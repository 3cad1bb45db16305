#include "commands/test/products.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/image/png.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::suite {
namespace {

constexpr const char* kOutputName = "output";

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

Tolerances trace_tolerances(Files& files, const Case& test, std::string_view output,
                            std::string_view events) {
  Tolerances tolerances = test.tolerances();
  if (events.empty() || output.empty() || test.product != Product::trace ||
      (tolerances.ignored.empty() && tolerances.by_column.empty())) {
    return tolerances;
  }
  TraceReader reader = TraceInput{kOutputName, events}.open(files);
  const std::set<std::string> names = event_names(reader);
  const std::string header = "," + lower_case(output.substr(0, output.find('\n'))) + ",";
  const auto is_of_events = [&](const std::string& name) {
    return names.contains(lower_case(name)) &&
           header.find("," + lower_case(name) + ",") == std::string::npos;
  };
  std::erase_if(tolerances.ignored, is_of_events);
  std::erase_if(tolerances.by_column, [&](const auto& entry) { return is_of_events(entry.first); });
  return tolerances;
}

}  // namespace

Products::Products(const Case& test, const CaseRun& done, Files& files, bool illustrate,
                   Verdict& verdict)
    : test_(test),
      output_(done.output),
      events_(done.events),
      files_(files),
      illustrate_(illustrate),
      verdict_(verdict),
      tolerances_(trace_tolerances(files, test, done.output, done.events)) {}

bool Products::is_compared_by_row() const {
  // A game's menu has events but no rows, and a comparison of two such traces is refused as empty.
  const auto has_rows = [](std::string_view csv) { return csv.find('\n') + 1 < csv.size(); };
  const bool has_only_events =
      test_.entry->run == CaseEntry::Run::record && !has_rows(output_) && has_rows(events_);
  return test_.product == Product::trace && !has_only_events;
}

Comparison Products::compare_trace() {
  const auto compare = [&](Illustrate pictures) {
    return diff_traces(files_, {test_.reference()}, {kOutputName, output_}, tolerances_, pictures);
  };
  Comparison comparison = compare(Illustrate::no);
  if (comparison.same || !illustrate_) return comparison;
  comparison = compare(Illustrate::yes);
  verdict_.expected.excerpt = comparison.expected_excerpt;
  verdict_.actual.excerpt = comparison.actual_excerpt;
  return comparison;
}

Comparison Products::compare_picture() {
  const std::string_view golden = files_.read_bytes(test_.reference()).bytes();
  if (illustrate_) verdict_.actual.png = output_;
  // Another zlib gives other bytes for the same pixels, so only equal bytes settle it.
  if (golden == output_ && test_.entry->tolerances.absolute == 0 && canvas::is_png(output_))
    return {};
  Comparison comparison = diff_pictures(
      canvas::decode_png(golden, test_.reference()), canvas::decode_png(output_, kOutputName),
      test_.entry->tolerances.absolute, illustrate_ ? Illustrate::yes : Illustrate::no);
  if (illustrate_ && !comparison.same) verdict_.expected.png = golden;
  return comparison;
}

/// The same lines, whatever ends them.
Comparison Products::compare_lines() {
  const std::string& reference = test_.reference();
  const Source& source = files_.read_text(reference);
  const std::string_view golden = source.bytes().substr(source.text_begin());
  const std::vector<std::string_view> want = split(trimmed(golden), '\n');
  const std::vector<std::string_view> got = split(trimmed(output_), '\n');
  for (std::size_t line = 0; line < std::max(want.size(), got.size()); ++line) {
    const std::string_view a = line < want.size() ? trimmed(want[line]) : "nothing";
    const std::string_view b = line < got.size() ? trimmed(got[line]) : "nothing";
    if (a == b) continue;
    if (illustrate_) {
      verdict_.expected.text = golden;
      verdict_.actual.text = output_;
    }
    return {.same = false,
            .text = fmt::format("first difference: {}:{}\nexpected: {}\nactual:   {}\n",
                                report::escape_line(reference), line + 1, report::escape_line(a),
                                report::escape_line(b))};
  }
  return {};
}

Outcome Products::compare_output() {
  const Comparison comparison = is_compared_by_row()                ? compare_trace()
                                : test_.product == Product::picture ? compare_picture()
                                                                    : compare_lines();
  verdict_.text = comparison.text;
  if (comparison.same) return Outcome::yes;
  if (comparison.plot) verdict_.difference.png = canvas::encode_png(*comparison.plot);
  return Outcome::no;
}

std::vector<EventMismatch> Products::compare_events(bool is_output_same) {
  TraceReader want = TraceInput{test_.events_golden}.open(files_);
  TraceReader got = TraceInput{kOutputName, events_}.open(files_);
  EventComparison found = sortie::compare_events(want, got, test_.tolerances());
  if (found.firsts.empty()) return {};
  const std::string text = describe_events(found, want.name(), got.name()).text;
  // After a change in the output, the first change in the events is enough.
  verdict_.text = is_output_same
                      ? text
                      : verdict_.text + "in the events, the " + text.substr(0, text.find('\n') + 1);
  if (illustrate_ && verdict_.actual.empty()) {
    verdict_.expected.excerpt = excerpt_of(found.firsts, &EventMismatch::expected);
    verdict_.actual.excerpt = excerpt_of(found.firsts, &EventMismatch::actual);
  }
  return std::move(found.firsts);
}

void Products::check_output() {
  const bool show = illustrate_ && verdict_.actual.empty();
  if (is_compared_by_row()) {
    const TraceInput trace{kOutputName, output_};
    const Comparison itself =
        diff_traces(files_, trace, trace, tolerances_, show ? Illustrate::yes : Illustrate::no);
    if (itself.plot) verdict_.actual.png = canvas::encode_png(*itself.plot);
  } else if (test_.product == Product::picture) {
    const Image picture = canvas::decode_png(output_, kOutputName);
    diff_pictures(picture, picture, test_.entry->tolerances.absolute, Illustrate::no);
    if (show) verdict_.actual.png = output_;
  } else if (trimmed(output_).empty()) {
    fail_usage("the command printed nothing to compare");
  } else if (show) {
    verdict_.actual.text = output_;
  }
}

}  // namespace sortie::suite
