#pragma once

#include <string>
#include <string_view>

#include "commands/test/case_runner.hpp"

namespace sortie::suite {

/// What a case's command printed, to be held to its goldens. Each check fills in the verdict's
/// panels if asked to `illustrate`, and throws `Error` for what cannot be compared at all.
class Products {
 public:
  /// The arguments must outlive it.
  Products(const Case& test, const CaseRun& done, Files& files, bool illustrate, Verdict& verdict);

  /// The case's, less those that name only a value or an event, and no column.
  [[nodiscard]] const Tolerances& output_tolerances() const { return tolerances_; }

  /// Compares the output with its reference, and puts what changed in the verdict's text.
  Outcome compare_output();
  /// Compares the events with their golden, and adds what changed to the verdict's text.
  std::vector<EventMismatch> compare_events(bool is_output_same);
  /// Checks that the output could serve as its golden.
  void check_output();

 private:
  [[nodiscard]] bool is_compared_by_row() const;
  Comparison compare_trace();
  Comparison compare_picture();
  Comparison compare_lines();

  const Case& test_;
  std::string_view output_;
  std::string_view events_;
  Files& files_;
  bool illustrate_;
  Verdict& verdict_;
  Tolerances tolerances_;
};

}  // namespace sortie::suite
