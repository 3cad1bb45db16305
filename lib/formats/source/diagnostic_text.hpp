#pragma once

#include "formats/source/diagnostics.hpp"

namespace sortie::report {

/// How many diagnostics are printed for a person to read, before a count of the rest.
inline constexpr std::int64_t kMaxShownAsText = 100;

std::string_view severity_word(Severity severity);

/// One diagnostic as a compiler prints it, with the line and a caret.
std::string diagnostic_text(const Diagnostic& diagnostic, bool color);

/// The first of a job's diagnostics as text, then a count of the rest. Warnings are cut first.
std::string diagnostics_text(const Diagnostics& diagnostics, bool color, bool with_warnings = true);

/// The line that counts the diagnostics that were left out. Empty for none.
std::string cut_notice(std::int64_t omitted);

}  // namespace sortie::report
