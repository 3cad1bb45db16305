#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "commands/report/findings.hpp"
#include "commands/validate/file_links.hpp"
#include "project/checks/report.hpp"

namespace sortie {

/// A file that `validate` came across, and what checking it found.
struct Candidate {
  report::CheckedFile file;
  std::size_t depth =
      0;  ///< The steps from the nearest argument. 0 if the file was named outright.
  bool passed_over = false;
  bool is_unlisted = false;  ///< Neither checked nor worth naming, as a Godot project's pictures.

  bool in_project = false;               ///< A Godot project holds the file.
  ProjectRole role = ProjectRole::none;  ///< What the check of that project made of the file.

  /// The file may be a table in a game's own names: it states no kind, and looks like no other.
  bool needs_a_stage = false;
  bool has_tables = false;  ///< A stage or a table.
  bool is_stage = false;
  /// The files that it took rows from, each with the keys of the lists taken. None means all.
  std::map<std::string, std::set<std::string>> tables;
  FileLinks links;  ///< Under a studio's schema.

  [[nodiscard]] bool is_named() const { return depth == 0; }
};

/// Whether `--exclude` leaves out the file at `path`, or a folder above it. A glob matches from the
/// start of the path, or from any of its last `depth` steps.
bool is_excluded(std::span<const std::string> globs, std::string_view path, std::size_t depth);

/// The files that the arguments stand for, each once, but for those that are excluded.
std::vector<Candidate> candidates_in(std::span<const std::string> arguments,
                                     std::span<const std::string> excluded);

/// Drops each finding that an earlier report in JSON has too, by its file, code and message. Gives
/// how many it dropped.
std::int64_t drop_baseline(std::span<Candidate> candidates, const std::string& path, Files& files);

}  // namespace sortie
