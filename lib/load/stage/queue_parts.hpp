#pragma once

#include <optional>
#include <vector>

#include "load/stage/roster.hpp"

// The steps of `read_queue` that have files of their own.

namespace sortie::stage {

/// Adds the model's phases, without their entries and events, and gives the rows theirs.
void place_in_phases(std::vector<QueueRow>& rows, Loading& loading);

/// Warns of an `untilDurability` that is out of order. `durability` is the least that the enemy
/// may have as the phase starts, and is updated for the next one.
void warn_of_phase_marks(const QueueRow& row, std::optional<double>& durability, Loading& loading);

/// The parts of a `motion` list, appended to the model's.
Motion read_motion(const Node& parts, Roster& roster, Loading& loading);

/// Checks the spawns' components, and gives the model its `squadrons` if any has some.
void read_squadrons(const Roster& roster, Loading& loading);

}  // namespace sortie::stage
