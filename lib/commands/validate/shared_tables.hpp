#pragma once

#include "commands/validate/candidates.hpp"

namespace sortie {

/// Settles the verdicts on tables that stages read. Only a stage knows what a table's columns are
/// called and which ids it may use, so for the rows that it read its verdict stands, and not the
/// table's own. A row is unused only if no stage that reads it uses it. Repeats are dropped.
void reconcile_shared_tables(std::span<Candidate> candidates);

}  // namespace sortie
