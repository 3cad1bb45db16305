#pragma once

#include "runtime/agents/model.hpp"

// Agents coming, going and changing.

namespace sortie::scene {

/// Appends a row.
void add_agent(const Model& model, State& state, const Block& block, AgentId agent,
               const Pose& pose);

/// Appends a row for each agent of a block, where its file puts it.
void add_block(const Model& model, State& state, const Block& block);

/// Marks a live agent to go at the next `close_gaps`.
void mark_gone(State& state, AgentId agent);
void close_gaps(const Model& model, State& state);

void set_pose(State& state, Row row, const Pose& pose);

/// Applies the changes that are due, and returns whether there were any.
bool apply_changes(const Model& model, State& state);

}  // namespace sortie::scene
