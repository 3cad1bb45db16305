#include "commands/test/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "commands/report/findings.hpp"
#include "commands/report/junit.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "load/suite/suite.hpp"

namespace sortie::suite {
namespace {

std::string indented_lines(std::string_view text) {
  std::string result;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) result += fmt::format("  {}\n", line);
  }
  return result;
}

std::string cause_text(const review::Cause& cause, std::span<const Verdict> verdicts, bool color) {
  std::string text;
  for (const review::Mover& mover :
       std::span(cause.movers).first(std::min(cause.movers.size(), kMoversShown))) {
    text += fmt::format("{} {}\n",
                        !text.empty() ? "   then"
                        : color       ? "\x1b[1;33mCHANGED\x1b[0m"
                                      : "CHANGED",
                        report::escape_line(mover.place() + ": " + mover_text(mover)));
  }
  if (cause.movers.size() > kMoversShown) text += "   then others\n";
  for (const auto& [input, changes] : cause.figures)
    text += "  " + report::escape_line(input + ": " + figures_text(changes)) + "\n";
  const auto others = std::ssize(cause.cases) - 1;
  return text + fmt::format("  fails {}{}\n\n",
                            report::escape_line(verdicts[cause.cases.front()].label),
                            others > 0 ? " and " + counted(others, "more case") : "");
}

std::string mover_annotation(const review::Mover& mover, const std::string& more) {
  return report::github_annotation(diagnose_file(code::kCaseFailed, mover.file, mover.line,
                                                 "changed: " + mover_text(mover) + more));
}

std::string next_steps(const Verdict& verdict) {
  std::string text;
  if (!verdict.rerun.empty()) text += "to run it: " + report::escape_line(verdict.rerun) + "\n";
  if (!verdict.accept.empty()) text += "to accept: " + report::escape_line(verdict.accept) + "\n";
  return text;
}

/// What an annotation says of a failed case.
std::string failure_message(const Verdict& verdict) {
  std::string message = verdict.label + ": " + verdict.text + next_steps(verdict);
  if (message.ends_with('\n')) message.pop_back();
  return message;
}

}  // namespace

std::string_view Verdict::status_name() const {
  return failed() ? "failed" : status == Status::updated ? "updated" : "passed";
}

std::string Verdict::headline() const {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::error) return diagnostic.message;
  }
  return text.empty() ? "failed" : text.substr(0, text.find('\n'));
}

std::string Verdict::detail(bool color) const {
  std::string lines = text;
  for (const Diagnostic& diagnostic : diagnostics)
    lines += report::diagnostic_text(diagnostic, color);
  return lines;
}

std::string tally_line(std::span<const Verdict> verdicts) {
  const auto failed = std::count_if(verdicts.begin(), verdicts.end(),
                                    [](const Verdict& verdict) { return verdict.failed(); });
  return fmt::format("{} passed, {} failed", std::ssize(verdicts) - failed, failed);
}

std::vector<review::Cause> causes_of(std::span<const Verdict> verdicts) {
  std::vector<review::ReviewedCase> cases;
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    const Verdict& verdict = verdicts[index];
    if (verdict.failed() && verdict.review)
      cases.push_back({index, verdict.subject, verdict.file, &*verdict.review});
  }
  return review::causes_of(cases);
}

std::string verdicts_as_text(std::span<const Verdict> verdicts, bool verbose, bool color) {
  std::string text;
  for (const review::Cause& cause : causes_of(verdicts)) text += cause_text(cause, verdicts, color);
  for (const Verdict& verdict : verdicts) {
    const std::string label = report::escape_line(verdict.label);
    if (verdict.failed()) {
      text += fmt::format("{} {}\n{}\n", color ? "\x1b[1;31mFAIL\x1b[0m" : "FAIL", label,
                          indented_lines(verdict.detail(color) + next_steps(verdict)));
    } else if (verbose) {
      text += fmt::format("{} {}\n{}", color ? "\x1b[32mpass\x1b[0m" : "pass", label,
                          indented_lines(verdict.detail(color)));
    }
  }
  return text;
}

std::string verdicts_as_github(std::span<const Verdict> verdicts) {
  std::string text;
  // GitHub shows only the first few, so each cause has its turn before any has a second.
  std::string repeats;
  for (const review::Cause& cause : causes_of(verdicts)) {
    for (const std::size_t index : cause.cases) {
      const Verdict& verdict = verdicts[index];
      const auto figures =
          std::ranges::find(cause.figures, verdict.subject, &review::Cause::Figures::input);
      const std::string more =
          figures == cause.figures.end() ? "" : "; " + figures_text(figures->changes);
      (index == cause.cases.front() ? text : repeats) +=
          mover_annotation(cause.movers.front(), more + "\n" + failure_message(verdict));
    }
    for (std::size_t later = 1; later < std::min(cause.movers.size(), kMoversShown); ++later)
      repeats += mover_annotation(cause.movers[later], "");
  }
  text += repeats;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.failed()) continue;
    text += verdict.annotations;
    bool explained = !verdict.annotations.empty();
    for (Diagnostic diagnostic : verdict.diagnostics) {
      explained = explained || diagnostic.severity == Severity::error;
      diagnostic.message = verdict.label + ": " + diagnostic.message;
      if (diagnostic.file.empty()) diagnostic.file = verdict.file;
      text += report::github_annotation(diagnostic);
    }
    if (verdict.review || (explained && verdict.accept.empty())) continue;
    text += report::github_annotation(
        diagnose_file(code::kCaseFailed, verdict.file, 0, failure_message(verdict)));
  }
  return text;
}

std::string verdicts_as_junit(const std::string& suite, std::span<const Verdict> verdicts) {
  std::vector<report::JunitCase> cases;
  for (const Verdict& verdict : verdicts) {
    cases.push_back({verdict.label, verdict.file, verdict.failed() ? verdict.headline() : "",
                     verdict.detail(false) + (verdict.failed() ? next_steps(verdict) : "")});
  }
  return report::junit_xml(suite, cases);
}

std::string shell_command(std::span<const std::string> arguments) {
  std::string line = "sortie";
  for (const std::string& word : arguments) line += " " + report::escape_shell(word);
  return line;
}

}  // namespace sortie::suite
