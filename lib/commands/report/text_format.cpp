#include <fmt/core.h>

#include "commands/report/findings.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie::report {
std::string closing_lines(const Findings& findings) {
  std::string text = cut_notice(findings.omitted());
  if (!findings.passed_over.empty()) {
    text += fmt::format("passed over {} of no known kind: {}\n",
                        counted(std::ssize(findings.passed_over), "file"),
                        escape_line(listed(findings.passed_over)));
  }
  return text + fmt::format("{} checked: {}, {}\n", counted(std::ssize(findings.files), "file"),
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
