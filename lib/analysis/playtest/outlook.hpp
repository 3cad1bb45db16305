#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "analysis/playtest/skill.hpp"
#include "runtime/stage/model.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::playtest {

/// Go evenly from one place to another, and rest there.
struct Plan {
  Vec2d from;
  Vec2d to;
  double ticks = 0;
};

/// Where the bot believes that the dangers are, and where they will be for a short way ahead.
class Outlook {
 public:
  /// `seed` picks how each bullet is misjudged.
  Outlook(const stage::Model& model, const Limits& limits, std::uint64_t seed);

  /// Carries on, to the present, dangers that were seen one reaction ago, and keeps those that
  /// press most on a player at `player`.
  void update(std::span<const SweptShape> seen, Vec2d player);

  /// About 1 for each hit that the plan would take soon, and less for a late one or a near miss.
  /// It stops adding at `enough`.
  [[nodiscard]] double risk(const Plan& plan, double enough) const;

 private:
  struct Threat {
    Vec2d position;
    Vec2d velocity;
    double reach = 0;   ///< The threat's radius plus the player's.
    double margin = 0;  ///< The room that the bot would like beyond that.
    Vec2d beam;
    Vec2d turn;  ///< A laser's in a tick, as a unit vector.
  };

  /// A danger's place in the queue for attention.
  struct Claim {
    double distance = 0;
    std::uint32_t index = 0;

    bool operator<(const Claim& other) const {
      return std::tie(distance, index) < std::tie(other.distance, other.index);
    }
  };

  [[nodiscard]] Threat judged(const SweptShape& seen, Vec2d player) const;
  [[nodiscard]] double fright(const Threat& threat, double squared_distance, double tick) const;
  [[nodiscard]] double bullet_risk(const Threat& threat, const Plan& plan, Vec2d move) const;
  [[nodiscard]] double laser_risk(const Threat& threat, const Plan& plan, Vec2d move) const;

  Limits limits_;
  std::uint64_t seed_;
  double player_radius_;
  double player_speed_;
  double pixel_;
  double horizon_;  ///< `look_ahead`.
  std::vector<Claim> claims_;
  std::vector<Threat> threats_;  ///< The most pressing first.
};

}  // namespace sortie::playtest
