#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kNoEngine{
    "no-engine", Severity::error, "there is no Godot that can play this project",
    "`record` runs the engine that `--engine` or `$SORTIE_GODOT` names, or else `godot`, `godot4` "
    "or `godot3-server` from the `PATH`. Its major version must be the project's. Godot 3 needs "
    "its server or headless build."};

inline constexpr DiagnosticCode kGameFailed{
    "game-failed", Severity::error, "the game did not play to the last tick",
    "A script stopped on an error, or the engine crashed, quit or ran out of time. The message is "
    "the engine's own, where it gave one. No trace is written, since part of one could pass for "
    "the whole."};

inline constexpr DiagnosticCode kEngineError{
    "engine-error", Severity::warning, "the engine printed an error, and played on",
    "A resource that did not load or a `push_error` does not stop a game, but the recording may "
    "then not be of the game that was meant."};

inline constexpr DiagnosticCode kUnrepeatable{
    "unrepeatable", Severity::error, "two recordings of one scene differ",
    "A golden needs a game that repeats itself. The usual causes are `randomize()`, a "
    "`RandomNumberGenerator` with no `seed`, the clock, threads, and navigation that runs on other "
    "threads. docs/recording.md has the cure for each."};

inline constexpr std::array kRecordCodes{&kNoEngine, &kGameFailed, &kEngineError, &kUnrepeatable};

}  // namespace sortie::code
