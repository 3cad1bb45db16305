#include <fmt/core.h>

#include <map>

#include "commands/report/findings.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "project/paths.hpp"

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

/// GitHub places an annotation by its path from the repository's root, wherever the step ran.
std::string path_in_repository(const std::string& file) {
  const std::string git = disk().is_plain_file(file) ? nearest_above(disk(), file, ".git") : "";
  return git.empty() ? file : path_from(git, file);
}

}  // namespace

std::string github_annotation(const Diagnostic& diagnostic) {
  std::string properties;
  if (!diagnostic.file.empty()) {
    properties =
        fmt::format("file={},", escape_command(path_in_repository(diagnostic.file), "%\r\n:,"));
  }
  if (diagnostic.position.line > 0) properties += fmt::format("line={},", diagnostic.position.line);
  if (diagnostic.position.column > 0)
    properties += fmt::format("col={},", diagnostic.position.column);
  const std::string message =
      diagnostic.hint.empty() ? diagnostic.message : diagnostic.message + "\n" + diagnostic.hint;
  return fmt::format("::{} {}title={}::{}\n", severity_word(diagnostic.severity), properties,
                     diagnostic.code->name, escape_command(message, "%\r\n"));
}

std::string with_places_past_ten(std::string_view annotations) {
  std::map<std::string_view, int> shown;
  std::string text;
  for (const std::string_view line : split(annotations, '\n')) {
    const std::size_t space = line.find(' ');
    const std::size_t end = line.find("::", 2);
    std::string place;
    if (line.starts_with("::") && space < end && ++shown[line.substr(0, space)] > 10) {
      for (const std::string_view property : split(line.substr(space + 1, end - space - 1), ',')) {
        if (!property.starts_with("title="))
          place += std::string(property.substr(property.find('=') + 1)) + ":";
      }
    }
    const bool adds = !place.empty() && !line.substr(end + 2).starts_with(place);
    text += adds ? fmt::format("{}{} {}\n", line.substr(0, end + 2), place, line.substr(end + 2))
                 : std::string(line) + "\n";
  }
  text.pop_back();
  return text;
}

std::string as_github(const Findings& findings) {
  std::string text;
  for (const Diagnostic* diagnostic : findings.shown()) text += github_annotation(*diagnostic);
  return with_places_past_ten(text) + closing_lines(findings);
}

}  // namespace sortie::report
