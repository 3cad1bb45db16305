#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kUnknownLeader{
    "unknown-leader", Severity::error, "a formation's leader is no agent",
    "In a game the follower would stand still. Give the id of an agent, which may be one that is "
    "spawned later. The agents of a `count` are numbered: ally0, ally1."};
inline constexpr DiagnosticCode kUnknownTarget{
    "unknown-target", Severity::error, "a target is no agent",
    "A target is one agent's id, or a point such as [200, 100]. The agents of a `count` are "
    "numbered: ally0, ally1."};
inline constexpr DiagnosticCode kUnknownGroup{
    "unknown-group", Severity::error, "no agent is in a group that is named",
    "A group exists once some agent lists it in `groups`. Check the spelling, or add it there."};
inline constexpr DiagnosticCode kUnknownSubject{
    "unknown-subject", Severity::error, "an event has nothing to act on",
    "An event's `agent` must match someone who is there at its tick, its `component` must be the "
    "name or type of one of theirs, and each field in `set` must belong to one or the other."};
inline constexpr DiagnosticCode kUnknownValue{
    "unknown-value", Severity::error, "a value is not among the agent's `values`",
    "`when` can test, and an event can set, only a value that the agent starts with. Check the "
    "spelling, or add it: \"values\": {\"hp\": 100}."};
inline constexpr DiagnosticCode kLeaderCycle{
    "leader-cycle", Severity::error, "agents follow each other in a ring",
    "A leader is placed before its followers, and in a ring nobody can go first. Let one of them "
    "lead, or disable its formation in the same tick that the other's begins."};
inline constexpr DiagnosticCode kMinAboveMax{
    "min-above-max", Severity::error, "a range is empty",
    "Its lower end is above its upper end, or a size is not above zero, so nothing can lie in it. "
    "The two are probably swapped."};
inline constexpr DiagnosticCode kKeyCombination{
    "key-combination", Severity::error,
    "an object has too few keys, or keys that exclude each other",
    "An event does one of `set`, `spawn` and `remove`; an expectation makes one check; a condition "
    "tests one thing against some limit. Add the missing key, or split the object in two."};
inline constexpr DiagnosticCode kMissingSlot{
    "missing-slot", Severity::error, "a custom formation has no slot for an index",
    "`slots` needs an entry for each `formation_index`, counting from 0. Under a `count`, each "
    "agent takes the next index."};
inline constexpr DiagnosticCode kEmptyExpectation{
    "empty-expectation", Severity::error, "an expectation checks nothing",
    "It selects no agent, no pair of agents or no tick, so it could never fail. Mend its `agent`, "
    "`group`, `from` or `to`; with --ticks, run far enough to reach it. A recording must last as "
    "long as the check, and have rows close enough to show a miss: record without --every."};
inline constexpr DiagnosticCode kMissedExpectation{
    "missed-expectation", Severity::error, "the movement is not what `expect` says",
    "The message gives the first tick, the agent and the value. Draw the run with `sortie sim FILE "
    "--plot paths.png`, and then mend the tuning or the expectation."};

inline constexpr DiagnosticCode kNoLeader{
    "no-leader", Severity::warning, "a formation never has a leader",
    "Without one the component is idle, as it is in Godot. Give it a `leader`, here or by an "
    "event."};
inline constexpr DiagnosticCode kNoTarget{
    "no-target", Severity::warning, "an intent never has a target",
    "With no `target`, an intent looks for an agent called Player, player, Hero or hero, and is "
    "idle if there is none. Give it a `target`."};
inline constexpr DiagnosticCode kSharedSlot{
    "shared-slot", Severity::warning, "two followers have the same slot",
    "They end up on top of each other. Give each its own `formation_index`, or allow this warning "
    "if they are meant to overlap."};
inline constexpr DiagnosticCode kSlotBeyondSnap{
    "slot-beyond-snap", Severity::warning, "a follower teleports on every tick",
    "The snap is measured from the leader and not from the slot, so a follower whose slot lies "
    "beyond `max_distance_before_snap` never eases. By default that begins at index 11 of a "
    "column, 21 of a line and 55 of a triangle. Raise the snap distance, or close up the shape."};
inline constexpr DiagnosticCode kOverridden{
    "overridden", Severity::warning, "a component never acts",
    "An active script or formation overrides all of its agent's other components. Give that one a "
    "`when`, disable it by an event, or delete the other."};
inline constexpr DiagnosticCode kFlankJitter{
    "flank-jitter", Severity::warning, "a flanker shakes, and never circles",
    "`flank_side` auto draws the side anew on every tick, so with `auto_side_bias` near 0.5 the "
    "draws cancel. Fix the side, move the bias from 0.5, or raise `auto_side_hold`."};
inline constexpr DiagnosticCode kFlankStartsInside{
    "flank-starts-inside", Severity::warning, "a flanker starts inside `min_engage_distance`",
    "In there it is drawn to half of that distance, so it may never get out to its orbit. Start it "
    "farther from its target, or lower `min_engage_distance`."};
inline constexpr DiagnosticCode kFlankFrozenLock{
    "flank-frozen-lock", Severity::warning, "a flanker never turns to its target",
    "Its aim starts along +x and turns by the share `target_lock_smoothness` each tick, so at 0 it "
    "stays there. Use a value above 0; 1 follows at once."};
inline constexpr DiagnosticCode kFlankOrbit{
    "flank-orbit", Severity::warning, "a flanker is expected nearer than it will settle",
    "Its aim lags behind as it circles, which carries it outward: by default the orbit settles at "
    "168.2 px, and not at `desired_distance` 160. Widen the expectation, or raise "
    "`target_lock_smoothness`."};
inline constexpr DiagnosticCode kArriveJitter{
    "arrive-jitter", Severity::warning, "an arriving agent shakes, and never rests",
    "Once weight * dt / mass reaches 2, each tick corrects the velocity by twice its error or "
    "more. Lower the weight, but not too far: below 13.4 * mass / deceleration, arrive overshoots "
    "its target and swings back."};
inline constexpr DiagnosticCode kOvershoot{
    "overshoot", Severity::warning, "an agent runs past the last point of its path",
    "`follow_path` brakes for its last point as `arrive` does. With a weight below 13.4 * mass / "
    "deceleration it brakes too late, and swings to and fro. Raise the weight or `deceleration`."};
inline constexpr DiagnosticCode kJitter{
    "jitter", Severity::warning, "an agent shakes",
    "Within one second, its velocity or its facing turned by more than 90 degrees on over a "
    "quarter of the ticks. Two of its components are probably at war, or it steps over its "
    "target on every tick. `validate --run` finds this, and the expectation `steady` makes it an "
    "error."};
inline constexpr DiagnosticCode kStuck{
    "stuck", Severity::warning, "an agent cannot get to its goal",
    "It stayed within 1 px for two seconds, short of its target or the end of its path. Forces "
    "cancel out in a narrow place, or a wall is in the way. `validate --run` finds this, and the "
    "expectation `never_stuck` makes it an error."};
inline constexpr DiagnosticCode kUnreachable{
    "unreachable", Severity::warning, "there is no way to the target of a `navigate`",
    "The target is inside a wall, or every gap on the way is narrower than the agent. It goes as "
    "near as it can. Move the target, widen a gap, or lower the agent's `radius`."};
inline constexpr DiagnosticCode kUnknownState{
    "unknown-state", Severity::error,
    "a condition, an event or an expectation names a state that is not there",
    "An agent's states are the `state` that it starts in, those in its `transitions`, and any that "
    "an event sets and a `when` tests. Check the spelling."};
inline constexpr DiagnosticCode kUnreachedState{
    "unreached-state", Severity::warning, "nothing leads to a state",
    "The agent does not start in it, no transition has it as `to`, and no event sets it. Whatever "
    "waits for it never happens. Check the spelling of each `to`."};
inline constexpr DiagnosticCode kUnlimitedRadius{
    "unlimited-radius", Severity::warning, "each of a crowd looks at all the others",
    "With no `radius`, separation, alignment and cohesion test every pair, so ten times the agents "
    "cost a hundred times as much. Give a `radius`."};
inline constexpr DiagnosticCode kStartsInWall{
    "starts-in-wall", Severity::warning,
    "an agent starts in a solid cell of the level, or in an obstacle",
    "The outline of the cells then keeps it in, and not out. Move the agent, or check the level's "
    "`origin` and `tile_size`. If the cells are the floor, set `invert`."};
inline constexpr DiagnosticCode kEmptyFrom{
    "empty-from", Severity::warning, "a component takes nothing from the Godot node that it names",
    "The node has no script, or saves only properties that the component does not have, so the "
    "check runs on sortie's defaults. `from` must name the component's own node, not the body."};
inline constexpr DiagnosticCode kUnreachedEvent{
    "unreached-event", Severity::warning, "a scene ends before one of its events",
    "An event at tick n takes effect in the step from n to n + 1, so one at the last tick or later "
    "never runs. Move it earlier, or raise `ticks`."};

inline constexpr std::array kSceneCodes{&kUnknownLeader,
                                        &kUnknownTarget,
                                        &kUnknownGroup,
                                        &kUnknownSubject,
                                        &kUnknownValue,
                                        &kLeaderCycle,
                                        &kMinAboveMax,
                                        &kKeyCombination,
                                        &kMissingSlot,
                                        &kEmptyExpectation,
                                        &kMissedExpectation,
                                        &kNoLeader,
                                        &kNoTarget,
                                        &kSharedSlot,
                                        &kSlotBeyondSnap,
                                        &kOverridden,
                                        &kFlankJitter,
                                        &kFlankStartsInside,
                                        &kFlankFrozenLock,
                                        &kFlankOrbit,
                                        &kArriveJitter,
                                        &kUnlimitedRadius,
                                        &kStartsInWall,
                                        &kUnreachedEvent,
                                        &kEmptyFrom,
                                        &kOvershoot,
                                        &kJitter,
                                        &kStuck,
                                        &kUnreachable,
                                        &kUnknownState,
                                        &kUnreachedState};

}  // namespace sortie::code
