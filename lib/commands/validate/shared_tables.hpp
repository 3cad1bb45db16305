#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "commands/report/findings.hpp"
#include "commands/validate/file_links.hpp"

namespace sortie {

/// A file that `validate` came across, and what checking it alone found.
struct Candidate {
  report::CheckedFile file;
  bool named = false;  ///< Given outright, and not found in a folder.
  bool passed_over = false;
  /// It may be a table in a game's own names: it states no kind, and looks like no other.
  bool needs_a_stage = false;
  bool has_tables = false;  ///< A stage or a table.
  bool is_stage = false;
  /// The files that it took rows from, each with the keys of the lists taken. None means all.
  std::map<std::string, std::set<std::string>> tables;
  FileLinks links;  ///< Under a studio's schema.
};

/// Settles the verdicts on tables that stages read. Only a stage knows what a table's columns are
/// called and which ids it may use, so for the rows that it read its verdict stands, and not the
/// table's own. A row is unused only if no stage that reads it uses it. Repeats are dropped.
void reconcile_shared_tables(std::span<Candidate> candidates);

}  // namespace sortie
