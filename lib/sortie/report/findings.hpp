#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sortie/core/diagnostics.hpp"

namespace sortie::report {

/// What a run of checks found, ready to print.
struct Findings {
  std::vector<Diagnostic> diagnostics;
  std::int64_t errors = 0;  ///< With `warnings`, all that were found, shown or not.
  std::int64_t warnings = 0;
  std::vector<std::string> checked;      ///< The files, in order.
  std::vector<std::string> passed_over;  ///< Files of no known kind.
  bool strict = false;                   ///< A warning fails its file.
  bool color = false;

  [[nodiscard]] std::int64_t omitted() const {
    return errors + warnings - static_cast<std::int64_t>(diagnostics.size());
  }
};

struct Format {
  std::string_view name;
  std::string (*write)(const Findings&);
};

/// text, json, sarif, github and junit.
std::span<const Format> formats();

std::string as_text(const Findings& findings);
std::string as_json(const Findings& findings);
std::string as_sarif(const Findings& findings);
std::string as_github(const Findings& findings);
std::string as_junit(const Findings& findings);

/// One diagnostic as a compiler prints it, with the line and a caret.
std::string diagnostic_text(const Diagnostic& diagnostic, bool color);

/// The first of a job's diagnostics as text, then a count of the rest.
std::string diagnostics_text(const Diagnostics& diagnostics, bool color);

/// One diagnostic as a GitHub Actions workflow command, ending in a line feed.
std::string github_annotation(const Diagnostic& diagnostic);

}  // namespace sortie::report
