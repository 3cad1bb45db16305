#include "formats/source/diagnostic_text.hpp"

#include <fmt/core.h>

#include "formats/source/escape.hpp"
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

std::string place_text(const Diagnostic& diagnostic) {
  if (diagnostic.file.empty()) return "sortie";
  std::string place = escape_line(diagnostic.file);
  if (trimmed(place).starts_with("::")) place = "./" + place;  // GitHub would obey that line.
  if (diagnostic.position.line > 0) place += fmt::format(":{}", diagnostic.position.line);
  if (diagnostic.position.column > 0) place += fmt::format(":{}", diagnostic.position.column);
  return place;
}

}  // namespace

std::string_view severity_word(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

std::string cut_notice(std::int64_t omitted) {
  return omitted == 0 ? "" : fmt::format("... and {} more, not shown\n", with_commas(omitted));
}

std::string diagnostic_text(const Diagnostic& diagnostic, bool color) {
  const std::string_view style = diagnostic.severity == Severity::error ? "1;31" : "1;33";
  const std::string label =
      fmt::format("{}[{}]:", severity_word(diagnostic.severity), diagnostic.code->name);
  std::string text = fmt::format("{} {} {}\n", styled(place_text(diagnostic) + ":", "1", color),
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
  std::int64_t errors_left = kMaxShownAsText;
  std::int64_t warnings_left = with_warnings ? kMaxShownAsText - diagnostics.errors() : 0;
  std::int64_t omitted = diagnostics.errors() + (with_warnings ? diagnostics.warnings() : 0);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    if (--(diagnostic.severity == Severity::error ? errors_left : warnings_left) < 0) continue;
    text += diagnostic_text(diagnostic, color);
    --omitted;
  }
  return text + cut_notice(omitted);
}

}  // namespace sortie::report
