#pragma once

#include <string>
#include <string_view>

// Escapes that keep a user's text as text, whatever it holds.

namespace sortie::report {

/// For XML and HTML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

/// One line of Markdown, as a code span: nothing in that is a tag, a link, a mention or an emoji.
/// It is not for a table, where a bar ends the cell even there.
std::string markdown_code(std::string_view text);

/// A path as a relative URL.
std::string escape_url(std::string_view path);

/// One word of a command: for a POSIX shell or, on Windows, for PowerShell.
std::string escape_shell(std::string_view word);

/// For a terminal or a CI log: one line, with no control characters or broken UTF-8.
std::string escape_line(std::string_view text);

}  // namespace sortie::report
