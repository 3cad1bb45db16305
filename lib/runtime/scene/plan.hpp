#pragma once

#include <algorithm>
#include <map>
#include <tuple>

#include "runtime/scene/model.hpp"
#include "runtime/scene/neighbours/search.hpp"
#include "runtime/scene/steering_plan.hpp"

namespace sortie::scene {

/// Rows that lie together, and share an `AgentDef` and the components that may drive them.
struct Batch {
  Row first = 0;
  Row end = 0;
  const AgentDef* def = nullptr;
  /// On, with values that fit and targets live: only their `conditions` remain.
  ComponentSet possible = 0;
  // Copies of what a step needs from `def`, which spare it a cache miss.
  ComponentSet overriding = 0;   ///< The movers and formations.
  std::uint32_t first_test = 0;  ///< Index into `Chunk::tests`.
  std::uint32_t end_test = 0;
};

/// A component's conditions, which are tested on every tick.
struct ConditionTest {
  ComponentSet bit = 0;
  std::span<const Condition> conditions;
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

/// The work of a step for a run of rows. Its lists count rows from its own `first`, so it
/// stays good when earlier rows go.
struct Chunk {
  Row first = 0;
  Row rows = 0;
  bool is_stale = true;  ///< The lists are out of date.
  bool is_new = true;  ///< The rows' active components have not been chosen since the last change.

  std::vector<Batch> batches;
  std::vector<Batch> tested;   ///< Batches with a condition to test on every tick.
  std::vector<Batch> moved;    ///< Batches that a mover may move, or that may coast.
  std::vector<Batch> steered;  ///< Batches whose intents and forces are blended.
  std::vector<ConditionTest> tests;
  SteeringPlan steering;
  std::vector<NeighbourRequest> requests;
  std::vector<Follower> followers;
  std::vector<Target> targets;     ///< The first is nobody.
  std::uint32_t first_target = 0;  ///< Index into `Scratch::targets`.
  /// The agents that the chunk's components name, and whether each was live at the layout.
  std::vector<std::pair<AgentId, bool>> named;
};

/// The work of a step. A change lays out again only the chunks that it touches.
class Plan {
 public:
  /// Notes that a row has another `AgentDef`, or other values.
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

  /// Assigning a shorter list keeps the chunks past its end, so that their storage is used again.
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

  ChunkStore chunks_;  ///< Chunks past `used_` are spare, and keep their storage.
  std::size_t used_ = 0;
  bool has_changed_ = false;
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> query_of_;
  std::vector<Follower> unordered_;
  std::vector<std::uint32_t> next_follower_;
  std::vector<Row> path_;
  std::vector<SteeringEntry> entries_;
};

/// Fills a chunk's lists from its rows. `entries` is working space, which it leaves empty.
void lay_out_chunk(const Model& model, const State& state, Chunk& chunk,
                   std::vector<SteeringEntry>& entries);

}  // namespace sortie::scene
