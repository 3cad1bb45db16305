#include <fmt/core.h>

#include "commands/report/escape.hpp"
#include "commands/report/findings.hpp"

namespace sortie::report {
namespace {

// A workflow command's message reserves % and line ends, and its properties : and , as well.
std::string escape_command(std::string_view text, std::string_view reserved) {
  std::string out;
  for (const char c : text) {
    const bool escaped = reserved.find(c) != std::string_view::npos;
    out += escaped ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
  }
  return escape_line(out);
}

}  // namespace

std::string github_annotation(const Diagnostic& diagnostic) {
  std::string properties;
  if (!diagnostic.file.empty()) {
    properties = fmt::format("file={},", escape_command(diagnostic.file, "%\r\n:,"));
  }
  if (diagnostic.position.line > 0) properties += fmt::format("line={},", diagnostic.position.line);
  if (diagnostic.position.column > 0)
    properties += fmt::format("col={},", diagnostic.position.column);
  const std::string message =
      diagnostic.hint.empty() ? diagnostic.message : diagnostic.message + "\n" + diagnostic.hint;
  return fmt::format("::{} {}title={}::{}\n", severity_word(diagnostic.severity), properties,
                     diagnostic.code->name, escape_command(message, "%\r\n"));
}

std::string as_github(const Findings& findings) {
  std::string text;
  for (const Diagnostic* diagnostic : findings.shown()) text += github_annotation(*diagnostic);
  return text + closing_lines(findings);
}

}  // namespace sortie::report
