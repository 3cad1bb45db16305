#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "commands/diff/comparison.hpp"
#include "commands/review/causes.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie::suite {

/// One column of the report page: a picture, some rows of a trace, or text.
struct Panel {
  std::string png;
  TraceExcerpt excerpt;
  std::string text;

  [[nodiscard]] bool empty() const {
    return png.empty() && excerpt.columns.empty() && text.empty();
  }
};

/// How one case came out. A glob that matches nothing, or a golden with no case, has one too.
struct Verdict {
  enum class Status : std::uint8_t { failed, updated, passed };

  std::string label;
  std::string file;
  Status status = Status::failed;
  std::string text;                     ///< What the command printed, or what changed.
  std::vector<Diagnostic> diagnostics;  ///< What it would have put on standard error.
  std::string annotations;              ///< GitHub's form of `text`, where the command has one.
  std::string rerun;                    ///< Shell commands; either may be empty.
  std::string accept;
  std::optional<review::Review> review;  ///< For a case that differs from its golden, or is stale.
  std::string subject;  ///< With a review: what was played, whatever was made of it.
  // Only for the report page.
  Panel expected, actual, difference;
  std::string page;  ///< Plays the run of a case that failed; may be empty.
  std::optional<std::int64_t> first_different_tick;

  [[nodiscard]] bool failed() const { return status == Status::failed; }
  [[nodiscard]] std::string_view status_name() const;
  /// One line that says why.
  [[nodiscard]] std::string headline() const;
  /// The text and the diagnostics.
  [[nodiscard]] std::string detail(bool color) const;
};

/// "12 passed, 1 failed". An updated case has passed.
std::string tally_line(std::span<const Verdict> verdicts);

/// The causes of the failures that have a review. They point into `verdicts`.
std::vector<review::Cause> causes_of(std::span<const Verdict> verdicts);

/// A report names this many of a cause's movers, and counts the rest.
inline constexpr std::size_t kMoversShown = 5;

/// The causes, and then the failures or, with `verbose`, every case.
std::string verdicts_as_text(std::span<const Verdict> verdicts, bool verbose, bool color);
std::string verdicts_as_github(std::span<const Verdict> verdicts);
/// For a pull request's summary. `accept_all` is a command, or empty.
std::string verdicts_as_markdown(const std::string& suite, std::span<const Verdict> verdicts,
                                 const std::string& accept_all);
std::string verdicts_as_json(std::span<const Verdict> verdicts);
/// For `--list --json`.
std::string labels_as_json(std::span<const std::string> labels);
std::string verdicts_as_junit(const std::string& suite, std::span<const Verdict> verdicts);

/// `sortie` and its arguments, quoted for the system's shell.
std::string shell_command(std::span<const std::string> arguments);

}  // namespace sortie::suite
