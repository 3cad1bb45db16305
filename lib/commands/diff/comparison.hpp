#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "formats/image/image.hpp"
#include "trace/compare_events.hpp"

// Comparing two files and saying what changed, for `diff` and for a suite's goldens.

namespace sortie {

/// One thing's rows round the first difference, as one of the two traces has them.
struct TraceExcerpt {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
  std::optional<std::size_t> marked_row;
  std::optional<std::size_t> marked_column;
};

struct Comparison {
  bool same = true;
  std::string text;  ///< Lines for a person. The first stands alone, as a headline.
  std::string json;  ///< One object, ending in a line feed.

  // Only when illustrations were asked for.
  std::optional<Image> plot;  ///< None for traces without x and y.
  TraceExcerpt expected_excerpt;
  TraceExcerpt actual_excerpt;
};

enum class Illustrate : bool { no, yes };

/// A trace in memory or, without `bytes`, in the file of that name.
struct TraceInput {
  std::string name;
  std::optional<std::string_view> bytes;

  [[nodiscard]] TraceReader open(Files& files) const;
};

/// Compares two traces, or two files of events. Illustrating reads each trace twice.
Comparison diff_traces(Files& files, const TraceInput& expected, const TraceInput& actual,
                       const Tolerances& tolerances, Illustrate illustrate);

/// `expected` and `actual` are the files' names.
Comparison describe_events(const EventComparison& found, const std::string& expected,
                           const std::string& actual);

/// Fills in the plot and the excerpts.
void illustrate_traces(TraceReader& expected, TraceReader& actual, const TraceComparison& found,
                       Comparison& comparison);

/// `tolerance` is how far any channel of a pixel may be off, out of 255.
Comparison diff_pictures(const Image& expected, const Image& actual, double tolerance,
                         Illustrate illustrate);

Comparison diff_levels(Files& files, Diagnostics& diagnostics, const std::string& expected,
                       const std::string& actual, Illustrate illustrate);

}  // namespace sortie
