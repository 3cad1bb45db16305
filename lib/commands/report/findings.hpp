#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/source/diagnostic_text.hpp"

namespace sortie::report {

/// What was found in one file, and in the files that it names.
struct CheckedFile {
  std::string path;
  std::vector<Diagnostic> shown;
  std::int64_t errors = 0;  ///< With `warnings`, all that were found, shown or not.
  std::int64_t warnings = 0;

  /// Drops some findings from the list and the counts. Gives how many.
  std::int64_t drop_if(const std::function<bool(const Diagnostic&)>& is_dropped);
};

/// What a run of checks found, ready to print.
struct Findings {
  std::vector<CheckedFile> files;
  std::vector<std::string> passed_over;  ///< Files of no known kind.
  std::vector<std::string> unread;       ///< A Godot project's binary resources and C# scripts.
  std::int64_t in_baseline = 0;          ///< The findings that `--baseline` dropped.
  bool is_of_a_project = false;          ///< A whole Godot project is among the files.
  std::int64_t scenes = 0;  ///< With the next two, how many of `files` are a project's.
  std::int64_t scripts = 0;
  std::int64_t resources = 0;
  std::int64_t others = 0;  ///< How many of `files` are of sortie's own kinds.
  bool strict = false;      ///< A warning fails its file.
  bool color = false;

  [[nodiscard]] bool fails(const CheckedFile& file) const {
    return file.errors > 0 || (strict && file.warnings > 0);
  }
  [[nodiscard]] std::vector<const Diagnostic*> shown() const;
  [[nodiscard]] std::int64_t errors() const;
  [[nodiscard]] std::int64_t warnings() const;
  [[nodiscard]] std::int64_t omitted() const;

  /// Cuts a long report, dropping warnings before errors.
  void show_at_most(std::int64_t max);
};

struct Format {
  std::string_view name;
  std::string (*write)(const Findings&);
  std::int64_t max_shown;  ///< Unless the user asks for another number.
};

/// text, json, sarif, github and junit.
std::span<const Format> formats();

std::string as_text(const Findings& findings);
std::string as_json(const Findings& findings);
std::string as_sarif(const Findings& findings);
std::string as_github(const Findings& findings);
std::string as_junit(const Findings& findings);

/// The lines that end a report for people: what was cut or passed over, and the counts.
std::string closing_lines(const Findings& findings);

/// One diagnostic as a GitHub Actions workflow command, ending in a line feed.
std::string github_annotation(const Diagnostic& diagnostic);

/// GitHub shows ten errors and ten warnings of a step at their places, and logs only the message of
/// each of the rest. This puts the place into those messages.
std::string with_places_past_ten(std::string_view annotations);

}  // namespace sortie::report
