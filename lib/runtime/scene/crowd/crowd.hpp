#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/scene/crowd/nearby.hpp"
#include "runtime/scene/model.hpp"

namespace sortie::scene {

/// What a crowd needs of a row's `AgentDef`. Agents with goals of their own have a definition each,
/// and reading those on every tick would take longer than the avoidance itself.
struct CrowdProfile {
  std::uint32_t def = kNone;  ///< The profile holds while the row has this `def` and `active`.
  ComponentSet active = 0;
  float radius = 0;  ///< 0 for a row that is no member.
  float top_speed = 0;
  Avoidance avoidance;
  // Of the leading goal, if `party` is not `kNone`.
  std::uint32_t party = kNone;
  AgentId target = kNone;
  Vec2 goal;
  double within = 0;

  bool avoids = false;
  bool is_solid = false;
  bool slides = false;
  bool navigates = false;
  float last_reach = 0;  ///< Where to start a search for neighbours. It changes no answer.
};

/// A snapshot of an agent that has a radius, taken before `move_crowd` moves anyone.
struct CrowdMember {
  Vec2 velocity;
  Vec2 wish;  ///< The velocity that the agent asked for, or that its manoeuvre does.
  float radius = 0;
  float max_speed = 0;  ///< For an agent that is waiting.
  Row row = 0;
  std::uint32_t party = kNone;      ///< Agents with one goal have the same number.
  std::uint32_t manoeuvre = kNone;  ///< Index into `State::manoeuvres`.
  bool is_waiting = false;          ///< The agent has yet to move.
  bool gives_way = false;           ///< The agent is waiting, and avoids others.
  bool swerves = false;             ///< The agent gives way, and does its share of each swerve.
  bool is_solid = false;
  bool has_arrived = false;
  bool is_content = false;  ///< Left to itself, the agent would stay where it is.
  bool stands = false;      ///< The agent is content or has arrived, or its manoeuvre is to stand.

  [[nodiscard]] bool can_make_room() const { return gives_way && max_speed > 0; }
};

/// The grid of agents that take part in avoidance or are solid. Their order
/// follows from their ids and positions alone, so the order of a file changes nothing.
class Crowd {
 public:
  void begin_step(Row rows);
  /// `aim` is the velocity that the agent is speeding up to. Safe from any thread, for different
  /// rows.
  void ask_to_move(Row row, Vec2 velocity, Vec2 aim) {
    aims_[row] = aim;
    wishes_[row] = velocity;
    is_waiting_[row] = 1;
  }

  /// Snapshots every member. False if no agent has asked to move since the last call.
  bool gather(const Model& model, const State& state);

  [[nodiscard]] std::span<const CrowdMember> members() const { return members_; }
  /// `kNone` for a row that is no member.
  [[nodiscard]] std::uint32_t member_at(Row row) const { return member_at_[row]; }
  [[nodiscard]] Vec2 position(std::uint32_t member) const {
    return {grid_.x[member], grid_.y[member]};
  }
  [[nodiscard]] const CrowdProfile& profile(Row row) const { return profiles_[row]; }
  [[nodiscard]] const Vec2& wish(Row row) const { return wishes_[row]; }
  [[nodiscard]] const Vec2& aim(Row row) const { return aims_[row]; }
  [[nodiscard]] float widest() const { return widest_; }
  /// The greatest speed that anyone who waits has asked for.
  [[nodiscard]] float fastest() const { return fastest_; }
  /// How many of a party have arrived.
  [[nodiscard]] std::uint32_t arrivals(std::uint32_t party) const { return arrivals_[party]; }

  /// Nearest first: all others within `min_reach` of a member, and then more, up to
  /// `count` in all, within `max_reach`. Safe from any thread, for different members.
  std::span<const Nearby> find_near(std::uint32_t member, float min_reach, float max_reach,
                                    std::size_t count, NearbySearch& search);
  /// Nearest first: all members within `reach` of a point.
  std::span<const Nearby> find_round(Vec2 point, float reach, NearbySearch& search) const;

  void set_manoeuvre(std::uint32_t member, std::uint32_t at) { members_[member].manoeuvre = at; }
  /// Gives a member the wish of its manoeuvre.
  void steer(std::uint32_t member, Vec2 wish);

 private:
  void list_by_id(const Model& model, const State& state);
  void fit_grid(const State& state);
  void take_snapshot(const State& state, Row row);

  // By row.
  std::vector<Vec2> wishes_, aims_;
  std::vector<std::uint8_t> is_waiting_;
  std::vector<CrowdProfile> profiles_;
  std::vector<std::uint32_t> member_at_;

  std::vector<std::pair<std::uint64_t, Row>> listed_;  ///< Keys, by row.
  std::vector<std::pair<std::uint64_t, Row>> listed_before_;
  std::vector<Row> by_id_;
  CrowdGrid grid_;
  std::vector<std::uint32_t> cells_;
  std::vector<CrowdMember> members_;
  float widest_ = 0;
  float fastest_ = 0;
  std::vector<std::uint32_t> arrivals_;
};

}  // namespace sortie::scene
