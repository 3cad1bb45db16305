#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "load/kinds/kind.hpp"
#include "trace/compare.hpp"

namespace sortie {

namespace code {
inline constexpr DiagnosticCode kUnusedCaseField{
    "unused-case-field", Severity::error, "a suite's case has a field that its command cannot use",
    "Only `sim` and `record` have a trace to hold to `expected`, `rel`, `tol` and `ignore`, and "
    "only they and `preview` take `abs`. Anywhere else the field would look like a check and be "
    "none. Remove it, or change `run`."};
inline constexpr DiagnosticCode kGoldenFolder{
    "golden-folder", Severity::error, "a suite's golden folder holds something that is not its own",
    "`--update` overwrites files in the golden folder and `--prune` deletes them, so it may hold "
    "neither the suite, nor any file that a case reads, nor a link that leads elsewhere. Give each "
    "suite's goldens a folder of their own."};
inline constexpr DiagnosticCode kCaseFailed{
    "case-failed", Severity::error, "a case of a suite did not pass",
    "The message says what changed and where it first did. If the change is meant, run the "
    "`sortie test --update` command that is printed with it, and commit the golden."};
}  // namespace code

/// One entry of a suite's `cases`. Paths are as written, relative to the suite.
struct CaseEntry {
  enum class Run { sim, preview, tiles, validate, dodge, record, playtest };
  static constexpr std::array<std::string_view, 7> kRunNames{
      "sim", "preview", "tiles", "validate", "dodge", "record", "playtest"};
  struct Glob {
    std::string text;
    Span span;
  };

  std::vector<Glob> files;
  Run run = Run::sim;
  std::vector<std::string> args;
  std::string name;
  std::string expected;
  Tolerances tolerances;
  Span span;

  [[nodiscard]] bool writes_trace() const { return run == Run::sim || run == Run::record; }
  [[nodiscard]] std::string_view run_name() const {
    return kRunNames[static_cast<std::size_t>(run)];
  }
};

struct SuiteFile {
  std::string path;
  std::string golden;  ///< From the folder that sortie runs in.
  Span golden_span;
  std::vector<CaseEntry> entries;
};

/// The schema and meaning passes. They look at no other file: that is for the run to judge.
SuiteFile load_suite(const Input& input, Diagnostics& diagnostics);

}  // namespace sortie
