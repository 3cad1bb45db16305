#include "analysis/trace/compare.hpp"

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

/// A number as traces write it, several times as fast as `parse_number` and with the same result:
/// 15 digits and their power of ten are both exact, so the division rounds once. NaN for the rest.
double short_decimal(std::string_view text) {
  constexpr std::array kPowers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                               1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  constexpr double kOther = std::numeric_limits<double>::quiet_NaN();
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  if (text.empty() || text.size() > kPowers.size()) return kOther;
  std::int64_t digits = 0;
  std::size_t decimals = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] >= '0' && text[at] <= '9') {
      digits = digits * 10 + (text[at] - '0');
    } else if (text[at] == '.' && decimals == 0 && at + 1 < text.size()) {
      decimals = text.size() - at - 1;
    } else {
      return kOther;
    }
  }
  return static_cast<double>(negative ? -digits : digits) / kPowers[decimals];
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
      const std::string_view id = expected_.id(row);
      std::optional<std::size_t> other;
      if (in_actual) other = row < actual_.rows() && actual_.id(row) == id ? row : actual_.find(id);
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
      const std::string_view want = expected_.cell(row, pair.expected);
      const std::string_view got = actual_.cell(other, pair.actual);
      if (want.empty() && got.empty()) continue;
      ++result_.values;
      if (want == got && !spells_nan(want)) continue;

      const std::optional<double> a = number_in(expected_, row, pair.expected);
      const std::optional<double> b = number_in(actual_, other, pair.actual);
      ColumnTally& tally = result_.columns[index];
      std::optional<double> distance;
      if (a && b) {
        // Past this a number is no angle: too few of its digits are left to say which way it
        // points.
        constexpr double kGreatestAngle = 1e9;
        const double size = std::max(std::abs(*a), std::abs(*b));
        const bool is_angle = pair.is_angle && size <= kGreatestAngle;
        distance = is_angle ? std::abs(wrap_degrees(wrap_degrees(*a) - wrap_degrees(*b)))
                            : std::min(std::abs(*a - *b), std::numeric_limits<double>::max());
        tally.greatest_distance = std::max(tally.greatest_distance, *distance);
        if (*distance <= allowance(pair, size, is_angle, std::min(std::abs(*a), std::abs(*b))))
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

  /// None for a word.
  static std::optional<double> number_in(const TraceReader& trace, std::size_t row,
                                         std::size_t column) {
    const std::string_view text = trace.cell(row, column);
    if (const double value = short_decimal(text); !std::isnan(value)) return value;
    return trace.number_or_word(row, column);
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
