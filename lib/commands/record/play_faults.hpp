#pragma once

#include "commands/record/game.hpp"
#include "formats/source/diagnostics.hpp"

// What went wrong in a play, in words and at its place.

namespace sortie::record {

/// An error of the engine's, at the line of the project that it names, or else at `fallback_file`.
Diagnostic diagnose_engine_message(const DiagnosticCode& code, const GameProject& project,
                                   const EngineMessage& message, const std::string& fallback_file);

/// Throws `Error` unless the play reached its last tick, with every row of its input played.
void require_whole(const GameProject& project, const Play& play, const Playthrough& played,
                   Diagnostics& diagnostics);

/// Warns of the engine's errors, of what is not played as players get it, and of a choice of nodes
/// that matched nothing.
void report_warnings(const Game& game, const Play& play, const Playthrough& played,
                     Diagnostics& diagnostics);

/// Says that another play differs from `first`, at the line that is the likely cause.
Diagnostic diagnose_unrepeatable(const Game& game, const Play& play, const Playthrough& first,
                                 std::string_view other, const TakeDifference& difference);

}  // namespace sortie::record
