#include <fmt/core.h>

#include <algorithm>

#include "commands/report/escape.hpp"
#include "commands/report/findings.hpp"
#include "formats/source/text.hpp"

namespace sortie::report {
namespace {

std::string styled(std::string_view text, std::string_view style, bool color) {
  return color ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

// fmt pads by the columns that text takes in a terminal, where a kanji takes two.
std::size_t terminal_columns(std::string_view text) {
  const std::size_t field = text.size() + 1;
  const std::size_t padding = fmt::format("{:<{}}", text, field).size() - text.size();
  return field - padding;
}

std::string place_of(const Diagnostic& diagnostic) {
  if (diagnostic.file.empty()) return "sortie";
  std::string place = escape_line(diagnostic.file);
  if (trimmed(place).starts_with("::")) place = "./" + place;  // GitHub would obey that line.
  if (diagnostic.position.line > 0) place += fmt::format(":{}", diagnostic.position.line);
  if (diagnostic.position.column > 0) place += fmt::format(":{}", diagnostic.position.column);
  return place;
}

std::string cut_notice(std::int64_t omitted) {
  return omitted == 0 ? "" : fmt::format("... and {} more, not shown\n", with_commas(omitted));
}

}  // namespace

std::string diagnostic_text(const Diagnostic& diagnostic, bool color) {
  const std::string_view style = diagnostic.severity == Severity::error ? "1;31" : "1;33";
  const std::string label =
      fmt::format("{}[{}]:", severity_word(diagnostic.severity), diagnostic.code->name);
  std::string text = fmt::format("{} {} {}\n", styled(place_of(diagnostic) + ":", "1", color),
                                 styled(label, style, color), escape_line(diagnostic.message));
  const std::string hint = escape_line(diagnostic.hint);
  if (trimmed(diagnostic.excerpt).empty()) {
    return hint.empty() ? text : fmt::format("{}      = {}\n", text, hint);
  }
  const std::string number = fmt::format("{:5}", diagnostic.position.line);
  const std::string before = escape_line(diagnostic.excerpt.substr(0, diagnostic.caret_begin));
  return fmt::format("{}{} | {}\n{:{}} | {}{}\n", text, number, escape_line(diagnostic.excerpt), "",
                     number.size(), std::string(terminal_columns(before), ' '),
                     styled(hint.empty() ? "^" : "^ " + hint, style, color));
}

std::string diagnostics_text(const Diagnostics& diagnostics, bool color, bool with_warnings) {
  Findings findings{{{"", diagnostics.sorted(), diagnostics.errors(), diagnostics.warnings()}}};
  if (!with_warnings) {
    std::erase_if(findings.files[0].shown,
                  [](const Diagnostic& each) { return each.severity == Severity::warning; });
    findings.files[0].warnings = 0;
  }
  findings.show_at_most(formats().front().max_shown);
  std::string text;
  for (const Diagnostic* diagnostic : findings.shown()) text += diagnostic_text(*diagnostic, color);
  return text + cut_notice(findings.omitted());
}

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
