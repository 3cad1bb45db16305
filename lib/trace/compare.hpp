#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trace/reader.hpp"

namespace sortie {

/// Two numbers agree if they are within `absolute`, or within `relative` times the larger's size.
struct Tolerances {
  double absolute = 0;
  double relative = 0;
  std::map<std::string, double> by_column;  ///< An absolute one, in place of both of the above.
  std::vector<std::string> ignored;
  bool extra_columns = true;  ///< Whether the actual trace may have columns of its own.
};

struct Mismatch {
  enum class Type : std::uint8_t { value, missing_row, extra_row };
  Type type = Type::value;
  std::int64_t tick = 0;
  std::string id;
  std::int64_t expected_line = 0;  ///< 0 where there is no such row.
  std::int64_t actual_line = 0;

  // For a value.
  std::string column;
  std::string expected;
  std::string actual;
  std::optional<double> distance;  ///< None unless both are finite numbers.
};

struct ColumnTally {
  std::string name;
  std::int64_t different = 0;
  double greatest_distance = 0;  ///< Among all of its numbers, those that agree too.
};

struct TraceComparison {
  std::int64_t rows = 0;    ///< In both.
  std::int64_t values = 0;  ///< Pairs compared, but for blank ones.
  std::int64_t different_values = 0;
  std::int64_t missing_rows = 0;
  std::int64_t extra_rows = 0;
  std::int64_t last_different_tick = 0;
  std::vector<std::string> missing_columns;
  std::vector<std::string> extra_columns;  ///< Only where they are not tolerated.
  std::vector<ColumnTally> columns;
  std::optional<Mismatch> first;
  std::optional<Mismatch> worst;  ///< The greatest distance among numbers that do not agree.
  std::vector<std::string> ids;   ///< Those affected, in the order that they first differ.
  bool more_ids = false;          ///< `ids` was cut, to bound memory.

  [[nodiscard]] bool same() const {
    return !first && missing_columns.empty() && extra_columns.empty();
  }
};

/// Hears of each row that differs, while the readers are at its tick. A side may lack the row.
using RowListener = std::function<void(std::optional<std::size_t> expected_row,
                                       std::optional<std::size_t> actual_row)>;

/// Reads both to the end. Throws `Error` if either is not a trace, if a tolerance names no column,
/// or if there is nothing to compare, which must never look like a pass.
TraceComparison compare_traces(TraceReader& expected, TraceReader& actual,
                               const Tolerances& tolerances, const RowListener& listener = {});

}  // namespace sortie
