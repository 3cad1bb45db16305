#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kBothSpellings{
    "both-spellings", Severity::error, "a gun gives one field under both of its spellings",
    "bulletAcceralation and bulletAcceleration are one field, as are shotAngluarReverse and "
    "shotAngularReverse. A game reads only one of the two, so delete the other."};
inline constexpr DiagnosticCode kFiresNothing{
    "fires-nothing", Severity::warning, "a gun fires no bullets",
    "shotWays, shotSimultaneousCount and shotBlazeCount multiply, so a 0 in any of them silences "
    "the gun. A struct's fields start at 0: set each to at least 1."};
inline constexpr DiagnosticCode kCoincidentLanes{
    "coincident-lanes", Severity::warning, "some of a gun's bullets fly exactly on top of others",
    "They look like one bullet, and cost and hit as several. Give the lanes an angle between them; "
    "for a ring of N lanes it is 360 / N, not 360 / (N - 1). The bullets of a lane need an angle, "
    "a distance or a random speed to part them."};
inline constexpr DiagnosticCode kBulletsNeverLeave{
    "bullets-never-leave", Severity::warning, "a gun's bullets stand still for ever",
    "A bullet goes only when it leaves the field, so these pile up for the rest of the stage. Give "
    "them a speed or an acceleration."};
inline constexpr DiagnosticCode kHiddenEase{
    "hidden-ease", Severity::warning, "a gun's ease changes none of its shots",
    "An ease shapes the inside of a sweep, and by default a sweep lasts one cycle. A gun that "
    "fires only as each sweep starts is the same under every ease. Fire bursts, or set sweepTicks "
    "to several cycles; and give the gun a shotAngularSpeed."};

inline constexpr std::array kGunCodes{&kBothSpellings, &kFiresNothing, &kCoincidentLanes,
                                      &kBulletsNeverLeave, &kHiddenEase};

inline constexpr DiagnosticCode kBadTable{
    "bad-table", Severity::error, "a file holds no table, or not the one asked for",
    "A table is a CSV file, or a JSON list of rows, bare or under one key. Its rows have a gunId, "
    "an enemyId, a bulletId, a componentId, or a tick and a type. For other column names, or to "
    "pick one of several lists, give the table as {\"file\", \"key\", \"rename\", \"ignore\"}."};
inline constexpr DiagnosticCode kIncludeCycle{
    "include-cycle", Severity::error, "a file includes itself",
    "The message lists the files of the cycle. Include shared tables from the stage, and not from "
    "each other."};
inline constexpr DiagnosticCode kEmptyComponents{
    "empty-components", Severity::warning, "an enemy's componentIds is empty",
    "The game silently skips each spawn of such an enemy, and so does sortie. List at least one "
    "component."};

inline constexpr std::array kTableCodes{&kBadTable, &kIncludeCycle, &kEmptyComponents};

inline constexpr DiagnosticCode kUnknownEnemy{
    "unknown-enemy", Severity::error, "a spawn names an enemyId that no row has",
    "The game would spawn nothing, with no word of why. Correct the id, or add the row to the "
    "enemy table."};
inline constexpr DiagnosticCode kUnknownGun{
    "unknown-gun", Severity::error, "an event or the player names a gunId that no row has",
    "The gunner would stay unarmed. Correct the id, or add the row to the gun table."};
inline constexpr DiagnosticCode kUnknownBullet{
    "unknown-bullet", Severity::error, "a gun names a bulletId that no row has",
    "Only bullet 0 is built in. Correct the id, or add the row to the bullet table."};
inline constexpr DiagnosticCode kUnknownComponent{
    "unknown-component", Severity::error, "an enemy names a componentId that no row has",
    "The game looks each id up as the enemy spawns, and fails on this one. Correct the id, or add "
    "the row to the components table."};
inline constexpr DiagnosticCode kUnknownParent{
    "unknown-parent", Severity::error, "a joint's parent is never spawned",
    "A parent is the entryId of another spawn event, not an enemyId. Correct it, or leave it out "
    "for an enemy that moves by itself."};
inline constexpr DiagnosticCode kUnknownEntry{
    "unknown-entry", Severity::error, "an event names an entryId that is never spawned",
    "Events find their enemy by the entryId of its spawn event, and the player by \"player\". "
    "Correct the id, or add the spawn."};
inline constexpr DiagnosticCode kUnknownEventType{
    "unknown-event-type", Severity::error,
    "an event's or a motion's type is a number that has no name",
    "Every game numbers its event types its own way, so sortie does not guess. Name them in the "
    "stage: \"enums\": {\"0\": \"spawn\", \"1\": \"arm\"}. Those that sortie should pass over are "
    "\"custom\". The types of motion parts go under \"motion\" in \"enums\"."};
inline constexpr DiagnosticCode kBeforeSpawn{
    "before-spawn", Severity::error, "an event runs before its enemy is spawned",
    "There is nothing yet to arm, order or attach a joint to, so the event is lost. Move it to the "
    "spawn's tick or later. Events of one tick run in file order, so the spawn comes first."};
inline constexpr DiagnosticCode kAfterDespawn{
    "after-despawn", Severity::error, "a gun or joint is put on an enemy that was despawned",
    "The enemy is gone by then, by its own despawn or its parent's, so the event is lost. Move one "
    "of the two."};
inline constexpr DiagnosticCode kParentCycle{
    "parent-cycle", Severity::error, "a joint is its own ancestor",
    "A joint's place follows from its parent's, so each chain must end at an enemy with no parent. "
    "The message lists the cycle: take the parent off one of them."};
inline constexpr DiagnosticCode kConflictingFields{
    "conflicting-fields", Severity::error, "an event asks for two things that rule each other out",
    "An enemy is moved by its motion or by its components, and a joint only by its motion. The "
    "player is moved by neither, and is never despawned. Delete one of the two."};
inline constexpr DiagnosticCode kOverBudget{
    "over-budget", Severity::error, "a stage passes one of its own budgets",
    "The message gives the first tick, the worst value and who is to blame. Thin out those guns, "
    "speed their bullets off the field, or raise the budget. `sortie preview --mode timeline` "
    "shows the count against the line."};
inline constexpr DiagnosticCode kTooHard{
    "too-hard", Severity::error, "`playtest`'s bot is hit more often than a limit allows",
    "The figures name the verses and the guns that hit most, and `--plot` shows when and where. "
    "Slow or thin out those guns, or raise `--max-hits-per-minute`."};
inline constexpr DiagnosticCode kUnknownDifficulty{
    "unknown-difficulty", Severity::error, "a difficulty is not in the file's list",
    "`\"shotWays@hard\"`, an event's `difficulties` and `--difficulty` take their names from the "
    "`difficulties` of the stage, the table or the gun."};
inline constexpr DiagnosticCode kUnknownPhase{
    "unknown-phase", Severity::error, "an event names a phase that no row defines",
    "An event with a `phaseId` belongs to the row of type `phase` that has the same one."};
inline constexpr DiagnosticCode kPhaseOrder{
    "phase-order", Severity::warning, "a phase ends as soon as it starts, or is never reached",
    "A phase ends when the durability is down to its `untilDurability`, so each mark must be below "
    "the one before, and the first below the enemy's durability. At 0 the enemy is destroyed."};
inline constexpr DiagnosticCode kIdleEvent{
    "idle-event", Severity::warning, "an event takes effect in no run",
    "`validate --run` plays each difficulty with the player firing and holding fire. In every one, "
    "this event's enemy had gone or its phase had ended before its tick."};
inline constexpr DiagnosticCode kUnusedRow{
    "unused-row", Severity::warning, "nothing in the stage uses a row of a table",
    "Often an event names the wrong id. If several stages share the table, validate them together, "
    "and only a row that none of them uses is reported; or put \"allow\": [\"unused-row\"] in "
    "each."};
inline constexpr DiagnosticCode kLateEvent{
    "late-event", Severity::warning, "an event comes after the stage has ended",
    "An event at tick n takes effect in the step from n to n + 1, so one at the last tick or later "
    "never runs. Raise the stage's ticks, or move the event."};
inline constexpr DiagnosticCode kNeverArmed{
    "never-armed", Severity::warning, "an enemy is never given a gun",
    "Spawning and arming are separate events, so the second is easily forgotten. A gun on any "
    "joint counts for the whole body. If such enemies are meant, allow this warning."};

inline constexpr DiagnosticCode kSuspectUnits{
    "suspect-units", Severity::warning, "a stage's numbers seem to be in other units",
    "By default lengths are pixels and speeds are per tick. Numbers in Unity's units still play, "
    "but as another game: bullets are gone at once, or the player fills the field. Set speedUnit "
    "and field.pixelsPerUnit, or correct the speed. If a shot is meant to be a flash, allow this "
    "warning."};
inline constexpr DiagnosticCode kNeverOnScreen{
    "never-on-screen", Severity::warning, "an enemy never comes into the field",
    "It was spawned outside and never moved in, so the player never sees it, and it never goes. "
    "Check its position and the sign of its velocity. Only playing the stage shows this."};

inline constexpr std::array kStageCodes{
    &kUnknownEnemy,      &kUnknownGun,       &kUnknownBullet, &kUnknownComponent,  &kUnknownParent,
    &kUnknownEntry,      &kUnknownEventType, &kBeforeSpawn,   &kAfterDespawn,      &kParentCycle,
    &kConflictingFields, &kOverBudget,       &kUnusedRow,     &kUnknownDifficulty, &kUnknownPhase,
    &kPhaseOrder,        &kIdleEvent,        &kLateEvent,     &kNeverArmed,        &kSuspectUnits,
    &kNeverOnScreen,     &kTooHard};

}  // namespace sortie::code
