#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/scene/model.hpp"
#include "runtime/spatial/bucket_grid.hpp"

namespace sortie::scene {

/// A snapshot of an agent that has a radius, taken before `move_crowd` moves anyone.
struct CrowdMember {
  Vec2 velocity;
  Vec2 wish;  ///< The velocity that the agent asked for.
  float radius = 0;
  Row row = 0;
  std::uint32_t party = kNone;
  bool is_waiting = false;  ///< The agent has yet to move.
  bool gives_way = false;   ///< The agent is waiting, and avoids others.
  bool is_solid = false;
  bool has_arrived = false;
};

/// The agents that share one goal.
struct Party {
  Vec2 goal;
  std::uint32_t arrivals = 0;
};

/// A member that is near a point.
struct Nearby {
  float squared_distance = 0;
  std::uint32_t member = 0;
};

/// The grid of agents that take part in avoidance or are solid. Their order
/// follows from their ids and positions alone, so the order of a file changes nothing.
class Crowd {
 public:
  void begin_step(Row rows);
  /// Safe from any thread, for different rows.
  void ask_to_move(Row row, Vec2 velocity) {
    wishes_[row] = velocity;
    is_waiting_[row] = 1;
  }

  /// Snapshots every member. False if no agent has asked to move since the last call.
  bool gather(const Model& model, const State& state);

  [[nodiscard]] std::span<const CrowdMember> members() const { return members_; }
  [[nodiscard]] Vec2 position(std::uint32_t member) const { return positions_[member]; }
  [[nodiscard]] Vec2 wish(Row row) const { return wishes_[row]; }
  [[nodiscard]] float widest() const { return widest_; }
  /// The greatest speed that anyone who waits has asked for.
  [[nodiscard]] float fastest() const { return fastest_; }
  [[nodiscard]] const Party& party(std::uint32_t number) const { return parties_[number]; }

  /// Nearest first: all others within `min_reach` of a member, and then more, up to
  /// `count` in all, within `max_reach`. Safe from any thread, for different members.
  std::span<const Nearby> find_near(std::uint32_t member, float min_reach, float max_reach,
                                    std::size_t count, std::vector<Nearby>& storage);

 private:
  void list_by_id(const Model& model, const State& state);
  void fit_grid(const State& state);
  std::span<Nearby> find_within(std::uint32_t member, float reach,
                                std::vector<Nearby>& found) const;

  std::vector<Vec2> wishes_;
  std::vector<std::uint8_t> is_waiting_;
  std::vector<float> last_reach_;  ///< By row: where to start a search. It changes no answer.

  std::vector<std::pair<std::uint64_t, Row>> listed_;  ///< Keys, by row.
  std::vector<std::pair<std::uint64_t, Row>> listed_before_;
  std::vector<Row> by_id_;
  BucketGrid grid_;
  std::vector<std::uint32_t> cells_;
  std::vector<Vec2> positions_;
  std::vector<CrowdMember> members_;
  float widest_ = 0;
  float fastest_ = 0;
  std::vector<Party> parties_;
};

}  // namespace sortie::scene
