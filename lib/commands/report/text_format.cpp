#include <fmt/core.h>

#include "commands/report/findings.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::report {
namespace {

std::string what_was_checked(const Findings& findings) {
  if (!findings.is_of_a_project) return counted(std::ssize(findings.files), "file");
  std::vector parts{counted(findings.scenes, "scene"), counted(findings.scripts, "script"),
                    counted(findings.resources, "resource")};
  if (findings.others > 0) parts.push_back(counted(findings.others, "other file"));
  return listed(parts);
}

}  // namespace

std::string closing_lines(const Findings& findings) {
  std::string text = cut_notice(findings.omitted());
  if (!findings.passed_over.empty()) {
    text +=
        fmt::format("passed over {} {}: {}\n", counted(std::ssize(findings.passed_over), "file"),
                    findings.is_of_a_project ? "of no known kind, or unused" : "of no known kind",
                    escape_line(listed(findings.passed_over)));
  }
  if (!findings.unread.empty()) {
    text += fmt::format("did not read {} in binary or C#: {}\n",
                        counted(std::ssize(findings.unread), "file"),
                        escape_line(listed(findings.unread)));
  }
  if (findings.in_baseline > 0)
    text += fmt::format("left out {} in the baseline\n", counted(findings.in_baseline, "finding"));
  return text + fmt::format("{} checked: {}, {}\n", what_was_checked(findings),
                            counted(findings.errors(), "error"),
                            counted(findings.warnings(), "warning"));
}

std::string as_text(const Findings& findings) {
  std::string text;
  for (const Diagnostic* diagnostic : findings.shown()) {
    text += diagnostic_text(*diagnostic, findings.color);
  }
  return text + closing_lines(findings);
}

}  // namespace sortie::report
