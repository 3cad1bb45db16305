#include "trace/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "formats/source/text.hpp"
#include "runtime/math/trig.hpp"

namespace sortie {
namespace {

constexpr std::size_t kAffectedIdsKept = 10'000;

/// A column of the expected trace, and where the actual one has it.
struct ColumnPair {
  std::size_t expected;
  std::size_t actual;
  double absolute;
  double relative;
  bool is_angle;
};

/// As C, Godot, C#, Java and old MSVC print it: nan, -nan(ind), NaN, NaNQ, -1.#IND00, 1.#SNAN0.
bool spells_nan(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.size() < 3 || (text[1] <= '9' && text[2] != '#')) return false;
  const std::string word = lower_case(text);
  if (word[2] == '#') return word[0] == '1' && !word.substr(3).starts_with("inf");
  return word == "nan" || word.starts_with("nan(") || word == "nanq" || word == "nans" ||
         word == "qnan" || word == "snan" || word == ".nan";
}

bool is_key_column(std::string_view name) { return name == "tick" || name == "id"; }

class TraceComparer {
 public:
  TraceComparer(TraceReader& expected, TraceReader& actual, const RowListener& listener)
      : expected_(expected), actual_(actual), listener_(listener) {}

  void pair_columns(const Tolerances& tolerances) {
    std::set<std::string> ignored;
    for (const std::string& name : tolerances.ignored) {
      if (is_key_column(lower_case(name)) || !actual_.column(name)) check_named(name, "ignore");
      ignored.insert(lower_case(name));
    }
    std::map<std::string, double> own;
    for (const auto& [name, tolerance] : tolerances.by_column) {
      check_named(name, "set a tolerance for");
      own[lower_case(name)] = tolerance;
    }
    for (const std::string& name : actual_.columns()) {
      if (!tolerances.extra_columns && !ignored.contains(name) && !expected_.column(name)) {
        result_.extra_columns.push_back(name);
      }
    }
    if (!expected_.has_ids()) actual_.drop_ids();
    if (expected_.has_ids() && !actual_.has_ids()) {
      fail_file(code::kBadTrace, actual_.name(), "there is no id column to match the rows by",
                in_quotes(expected_.name()) + " has one");
    }
    for (std::size_t column = 0; column < expected_.columns().size(); ++column) {
      const std::string& name = expected_.columns()[column];
      if (is_key_column(name) || ignored.contains(name)) continue;
      const std::optional<std::size_t> there = actual_.column(name);
      if (!there) {
        result_.missing_columns.push_back(name);
        continue;
      }
      const auto special = own.find(name);
      const bool usual = special == own.end();
      pairs_.push_back({column, *there, usual ? tolerances.absolute : special->second,
                        usual ? tolerances.relative : 0, name == "rotation"});
      result_.columns.push_back({.name = name});
    }
    if (pairs_.empty() && result_.missing_columns.empty()) {
      fail_file(code::kBadTrace, expected_.name(), "there are no values to compare",
                "a comparison needs a column besides tick, id and those ignored");
    }
  }

  TraceComparison run() {
    bool more_expected = expected_.next_tick();
    bool more_actual = actual_.next_tick();
    while (more_expected || more_actual) {
      const bool in_expected =
          more_expected && (!more_actual || expected_.tick() <= actual_.tick());
      const bool in_actual = more_actual && (!more_expected || actual_.tick() <= expected_.tick());
      compare_tick(in_expected, in_actual);
      if (in_expected) more_expected = expected_.next_tick();
      if (in_actual) more_actual = actual_.next_tick();
    }
    if (result_.same() && result_.values == 0) {
      fail_file(code::kBadTrace, expected_.name(),
                result_.rows == 0 ? "there are no rows to compare"
                                  : "there are no values to compare: every cell is blank",
                "a comparison of nothing could never fail");
    }
    return std::move(result_);
  }

 private:
  void check_named(const std::string& name, std::string_view purpose) const {
    if (is_key_column(lower_case(name))) {
      fail_usage(fmt::format("cannot {} {}: rows are matched by it", purpose, in_quotes(name)));
    }
    if (!expected_.column(name)) {
      fail_file(code::kUsage, expected_.name(),
                fmt::format("there is no column {} to {}", in_quotes(name), purpose),
                suggestion(name, expected_.columns(), "the columns"));
    }
  }

  void compare_tick(bool in_expected, bool in_actual) {
    std::size_t matched = 0;
    for (std::size_t row = 0; in_expected && row < expected_.rows(); ++row) {
      const TraceCell id = expected_.id(row);
      std::optional<std::size_t> other;
      if (in_actual)
        other = row < actual_.rows() && actual_.id(row).is_spelt_as(id) ? row : actual_.find(id);
      if (other) {
        ++matched;
        compare_row(row, *other);
      } else {
        ++result_.missing_rows;
        note_lone_row(Mismatch::Type::missing_row, expected_, row);
        if (listener_) listener_(row, std::nullopt);
      }
    }
    result_.rows += static_cast<std::int64_t>(matched);
    if (!in_actual || matched == actual_.rows()) return;
    for (std::size_t row = 0; row < actual_.rows(); ++row) {
      if (in_expected && expected_.find(actual_.id(row))) continue;
      ++result_.extra_rows;
      note_lone_row(Mismatch::Type::extra_row, actual_, row);
      if (listener_) listener_(std::nullopt, row);
    }
  }

  void compare_row(std::size_t row, std::size_t other) {
    const std::int64_t different_before = result_.different_values;
    for (std::size_t index = 0; index < pairs_.size(); ++index) {
      const ColumnPair& pair = pairs_[index];
      const TraceCell want = expected_.cell(row, pair.expected);
      const TraceCell got = actual_.cell(other, pair.actual);
      if (want.empty() && got.empty()) continue;
      ++result_.values;
      if (want.is_spelt_as(got) && !spells_nan(want)) continue;

      expected_.refuse_if_grouped(row, pair.expected);
      actual_.refuse_if_grouped(other, pair.actual);
      double a = want.short_decimal();
      double b = got.short_decimal();
      if (std::isnan(a)) a = expected_.number_or_word(row, pair.expected).value_or(a);
      if (std::isnan(b)) b = actual_.number_or_word(other, pair.actual).value_or(b);
      ColumnTally& tally = result_.columns[index];
      std::optional<double> distance;
      if (!std::isnan(a) && !std::isnan(b)) {
        // Past this a number is no angle: too few of its digits are left to say which way it
        // points.
        constexpr double kGreatestAngle = 1e9;
        const double size = std::max(std::abs(a), std::abs(b));
        const bool is_angle = pair.is_angle && size <= kGreatestAngle;
        distance = is_angle ? std::abs(wrap_degrees(wrap_degrees(a) - wrap_degrees(b)))
                            : std::min(std::abs(a - b), std::numeric_limits<double>::max());
        tally.greatest_distance = std::max(tally.greatest_distance, *distance);
        if (*distance <= pair.absolute ||
            *distance <= allowance(pair, size, is_angle, std::min(std::abs(a), std::abs(b))))
          continue;
      }
      ++tally.different;
      ++result_.different_values;
      const bool worst = distance && (!result_.worst || distance > result_.worst->distance);
      if (!worst && result_.first) continue;
      const Mismatch found{
          Mismatch::Type::value, expected_.tick(),    std::string(actual_.id(other)),
          expected_.line(row),   actual_.line(other), tally.name,
          std::string(want),     std::string(got),    distance};
      if (!result_.first) result_.first = found;
      if (worst) result_.worst = found;
    }
    if (result_.different_values == different_before) return;
    note_affected(expected_, row);
    if (listener_) listener_(row, other);
  }

  /// In binary, 1.01 - 1 is a little over 0.01. The last term keeps the bound as it reads.
  static double allowance(const ColumnPair& pair, double size, bool is_angle, double smaller) {
    // Whole turns in one angle alone must not buy it a wider tolerance.
    const double scale = is_angle ? std::min(size, smaller + 360) : size;
    const double bound = std::max(pair.absolute, pair.relative * scale);
    if (bound == 0 && !(is_angle && size > 180)) return 0;
    return bound + 2 * std::numeric_limits<double>::epsilon() * size;
  }

  void note_lone_row(Mismatch::Type type, const TraceReader& trace, std::size_t row) {
    if (!result_.first) {
      result_.first = {.type = type, .tick = trace.tick(), .id = std::string(trace.id(row))};
      (&trace == &expected_ ? result_.first->expected_line : result_.first->actual_line) =
          trace.line(row);
    }
    note_affected(trace, row);
  }

  void note_affected(const TraceReader& trace, std::size_t row) {
    result_.last_different_tick = trace.tick();
    const std::string_view id = trace.id(row);
    if (result_.more_ids || !trace.has_ids() || affected_.contains(id)) return;
    result_.more_ids = result_.ids.size() == kAffectedIdsKept;
    if (!result_.more_ids) result_.ids.push_back(*affected_.emplace(id).first);
  }

  TraceReader& expected_;
  TraceReader& actual_;
  const RowListener& listener_;
  std::vector<ColumnPair> pairs_;
  std::set<std::string, std::less<>> affected_;
  TraceComparison result_;
};

}  // namespace

TraceComparison compare_traces(TraceReader& expected, TraceReader& actual,
                               const Tolerances& tolerances, const RowListener& listener) {
  TraceComparer comparer(expected, actual, listener);
  comparer.pair_columns(tolerances);
  return comparer.run();
}

}  // namespace sortie
