#pragma once

#include "runtime/scene/step.hpp"

// What the passes over one chunk share.
namespace sortie::scene {

/// A value for each row of a chunk. Only those of the plan's tasks are set.
template <class T>
using Column = std::array<T, kChunkRows>;

struct Vec2Column {
  alignas(32) Column<float> x, y;

  [[nodiscard]] Vec2 operator[](std::size_t row) const { return {x[row], y[row]}; }
  void set(std::size_t row, Vec2 vector) {
    x[row] = vector.x;
    y[row] = vector.y;
  }
};

/// A chunk as its step found it, and what its components add up to.
struct SteeringColumns {
  Vec2Column position;
  Vec2Column velocity, heading, drift;  ///< Only if the chunk has forces.
  Vec2Column wish;                      ///< A pass's answers, before their weights.
  Vec2Column intent, force;
  Column<ComponentSet> active;
};

/// What a `SteerRows` works on. It fills `columns.wish` for the rows of its tasks.
struct SteeringCall {
  const Step& step;
  const Chunk& chunk;
  std::span<const SteeringTask> tasks;
  SteeringColumns& columns;

  [[nodiscard]] const Body* targets() const { return &step.scratch.targets[chunk.first_target]; }
  /// The answer to one of the chunk's requests, for one of its rows.
  [[nodiscard]] const Neighbours& neighbours(std::uint32_t request, Row row) const {
    const NeighbourRequest& asked = chunk.requests[request];
    return step.scratch.neighbours[asked.query][asked.first_asker + row - asked.first];
  }
};

/// Runs a chunk's passes, blends their answers, and moves its steered rows.
void steer_chunk(const Step& step, const Chunk& chunk);

/// Moves a row whose forces have acted. `direction` is the blend of its intents, if one is active.
void move_steered(const Step& step, Row row, Vec2 direction);

}  // namespace sortie::scene
