#pragma once

#include <algorithm>
#include <map>
#include <tuple>

#include "runtime/agents/model.hpp"
#include "runtime/agents/neighbours/search.hpp"

namespace sortie::scene {

/// Rows that lie together, and share a loadout and the components that may drive them.
struct Batch {
  Row first = 0;
  Row end = 0;
  const Loadout* loadout = nullptr;
  ComponentSet possible =
      0;  ///< On, with values that fit and targets live: only its `conditions` remain.
};

/// One intent or force, for one batch. It repeats what a step needs of the component, which spares
/// agents that are listed one by one a trip to memory each.
struct SteeringTask {
  const Behaviour* behaviour = nullptr;
  const Loadout* loadout = nullptr;
  Row first = 0;
  Row end = 0;
  ComponentSet bit = 0;
  float weight = 0;
  std::uint32_t target = 0;  ///< Index into `Chunk::targets`.
  std::uint32_t memory_at = kNone;
  std::uint32_t request = kNone;  ///< Index into `Chunk::requests`.
  bool is_intent = false;
  bool by_priority = false;  ///< A force that gets only what is left of `max_force`.
};

/// A row's first intent, of a type that has a `SteerBatch`.
struct BatchedIntent {
  const Behaviour* behaviour = nullptr;
  Row row = 0;
  std::uint32_t target = 0;
  std::uint32_t memory_at = 0;
  ComponentSet bit = 0;
  float factor = 0;       ///< Its weight, or `move_speed` if it `is_alone`.
  bool is_alone = false;  ///< There is nothing to blend, delay or slide along.
};

/// A batch's need of its neighbours.
struct NeighbourRequest {
  Row first = 0;
  Row end = 0;
  std::uint32_t group = kNone;
  float radius = 0;
  bool is_member = false;
  std::uint32_t query = 0;        ///< Index into `Plan::queries`.
  std::uint32_t first_asker = 0;  ///< Among that query's.
};

struct Follower {
  Row row = 0;
  std::uint32_t leader = 0;  ///< An agent in a chunk, and a row in `Plan::followers`.
  Vec2 offset;
  const Formation* formation = nullptr;
  ComponentSet bit = 0;
};

/// The work of a step for some rows in a row. Its lists count rows from its own `first`, so it
/// stays good when earlier rows go.
struct Chunk {
  static constexpr Row kMaxRows = VectorBatch::kMax;  ///< Its working figures fit on the stack.

  Row first = 0;
  Row rows = 0;
  bool is_stale = true;  ///< Its lists are out of date.
  bool is_new = true;    ///< Its rows' active components have not been chosen since it changed.
  bool has_forces = false;

  std::vector<Batch> batches;
  std::vector<Batch> tested;   ///< Those with a condition to test on every tick.
  std::vector<Batch> moved;    ///< Those that a mover may move, or that may coast.
  std::vector<Batch> steered;  ///< Those whose intents and forces are blended.
  std::vector<SteeringTask> tasks;
  SteerBatch steer_batch = nullptr;
  std::vector<BatchedIntent> batched;
  std::vector<NeighbourRequest> requests;
  std::vector<Follower> followers;
  std::vector<Target> targets;     ///< The first is nobody.
  std::uint32_t first_target = 0;  ///< Among those of all chunks.
  /// The agents that its components name, and whether each was live when it was laid out.
  std::vector<std::pair<AgentId, bool>> named;
};

/// The work of a step. A change lays out again only the chunks that it touches.
class Plan {
 public:
  /// A row has another loadout, or other values.
  void note_changed(Row row);
  /// Called before the state closes its gaps.
  void note_gaps(const State& state);
  /// Takes in new rows, and everything that has been noted.
  void update(const Model& model, const State& state);

  [[nodiscard]] std::span<Chunk> chunks() { return std::span(chunks_).first(used_); }
  [[nodiscard]] std::span<const Chunk> chunks() const { return std::span(chunks_).first(used_); }

  std::vector<NeighbourQuery> queries;
  std::vector<Follower> followers;   ///< Leaders come before their followers.
  std::int64_t chunks_laid_out = 0;  ///< From the start of the run.

 private:
  [[nodiscard]] Row rows() const;
  void add_rows(Row end);
  void gather_queries();
  void order_followers(const State& state);

  /// Assigning a shorter list leaves the rest, whose storage the next steps would only ask for
  /// again.
  struct ChunkStore : std::vector<Chunk> {
    ChunkStore() = default;
    ChunkStore(const ChunkStore&) = default;
    ChunkStore& operator=(const ChunkStore& other) {
      resize(std::max(size(), other.size()));
      if (this != &other) std::copy(other.begin(), other.end(), begin());
      return *this;
    }
    ~ChunkStore() = default;
  };

  ChunkStore chunks_;  ///< Those past `used_` are spare, and keep their storage.
  std::size_t used_ = 0;
  bool has_changed_ = false;
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> query_of_;
  std::vector<Follower> unordered_;
  std::vector<std::uint32_t> next_follower_;
  std::vector<Row> path_;
};

/// Fills a chunk's lists from its rows.
void lay_out_chunk(const Model& model, const State& state, Chunk& chunk);

}  // namespace sortie::scene
