#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kNoEngine{
    "no-engine", Severity::error, "there is no Godot that can play this project",
    "`record` runs the engine that `--engine` or `$SORTIE_GODOT` names, or else `godot`, `godot4` "
    "or `godot3-server` from the `PATH`. Its major version must be the project's. Godot 4 must be "
    "4.3 or later, and a .NET build if the project has C#. Godot 3 needs its server or headless "
    "build."};

inline constexpr DiagnosticCode kGameFailed{
    "game-failed", Severity::error, "the game did not play to the last tick",
    "A script stopped on an error, a resource did not load, or the engine crashed, quit or ran "
    "out of time. The message is the engine's own, where it gave one. No trace is written, since "
    "part of one could pass for the whole."};

inline constexpr DiagnosticCode kEngineError{
    "engine-error", Severity::warning, "the engine printed an error, and played on",
    "A missing node or a `push_error` does not stop a game, but the recording may "
    "then not be of the game that was meant."};

inline constexpr DiagnosticCode kUnrepeatable{
    "unrepeatable", Severity::error, "two recordings of one scene differ",
    "A golden needs a game that repeats itself. In Godot 4 the usual causes are threads, the "
    "network, instance ids, and clocks or random numbers in C# or an extension. In Godot 3 they "
    "are also `randomize()`, a `RandomNumberGenerator` with no `seed`, and the clock. "
    "docs/recording.md says more."};

inline constexpr DiagnosticCode kUnfaithful{
    "unfaithful", Severity::warning, "a recording cannot play this as players get it",
    "A recording runs without a window, sound or wall clock. The game ran a line that depends on "
    "one of those, on a thread or on the machine, so the recording may differ from real play, or "
    "from the next recording. `--repeat` shows whether it repeats, and `--allow unfaithful` "
    "drops the warning."};

inline constexpr DiagnosticCode kUnmatchedNodes{
    "unmatched-nodes", Severity::warning, "a `--nodes` or a `--group` matched nothing",
    "No `Node2D` had that id, or was in that group, at any tick. The name may be misspelt, or "
    "the run may end before the node appears."};

inline constexpr DiagnosticCode kGameFault{
    "game-fault", Severity::error, "`explore` found an input that breaks the game",
    "The input leads to a script error, an engine error, a crash, a hang, or a fall out of the "
    "world from which the player never comes back. The command in the hint replays it."};

inline constexpr std::array kRecordCodes{&kGameFault,     &kNoEngine,     &kGameFailed,
                                         &kEngineError,   &kUnrepeatable, &kUnfaithful,
                                         &kUnmatchedNodes};

}  // namespace sortie::code
