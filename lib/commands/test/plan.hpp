#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "commands/test/golden_folder.hpp"
#include "load/suite/suite.hpp"

namespace sortie::suite {

/// One command on one file or, for `validate`, on a folder or on files that share ids. Paths are
/// from the folder that sortie runs in.
struct Case {
  const CaseEntry* entry = nullptr;
  std::string label;  ///< "sim scenes/squad.json (slow)": unique, and the same from any folder.
  std::string input;  ///< The first, if there are several.
  std::string input_in_suite;  ///< Relative to the suite.
  std::vector<std::string> command;
  std::vector<Case> parts;  ///< With several inputs: the case that each would be alone.
  Product product = Product::nothing;
  std::string golden;                ///< Empty if there is no product, or there is an `expected`.
  std::string events_golden;         ///< Beside the golden of a `sim` or `record` case.
  bool is_later_difficulty = false;  ///< The suite's entry is for the first, and implies this one.
  std::string expected;              ///< A recording, which is only ever read.
  std::optional<Diagnostic> fault;   ///< Why the case fails without being run.

  /// The job that `command` stands for, with its picture sent to standard output.
  [[nodiscard]] std::unique_ptr<Job> job(const CommandLine& command_line) const;
  /// The file that its output is held to.
  [[nodiscard]] const std::string& reference() const { return golden.empty() ? expected : golden; }
  [[nodiscard]] Tolerances tolerances() const;

  /// Whether a `--filter` matches its label, its name, or its file's path or name.
  [[nodiscard]] bool matches(const std::string& glob) const;
};

struct EmptyGlob {
  std::string label;
  Diagnostic diagnostic;
};

struct Plan {
  std::vector<Case> cases;
  std::vector<EmptyGlob> empty_globs;
};

/// Expands the whole suite. Throws `Error` if its golden folder holds the suite or a named input.
Plan plan_suite(const SuiteFile& suite, const GoldenFolder& goldens,
                const CommandLine& command_line, const Files& files);

}  // namespace sortie::suite
