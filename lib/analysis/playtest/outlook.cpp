#include "analysis/playtest/outlook.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/dodge/moves.hpp"
#include "sortie/core/random.hpp"

namespace sortie::playtest {
namespace {

/// Pixels of room that the bot likes to have from a bullet that it is sure of, and from any.
constexpr double kLeastMargin = 8;
constexpr double kGreatestMargin = 32;

struct Approach {
  double squared_distance = 0;
  double ticks = 0;
};

/// The nearest that a point comes to the origin within `ticks`.
inline Approach nearest_approach(Vec2d position, Vec2d velocity, double ticks) {
  const double closing = -dot(position, velocity);
  const double when = closing > 0 ? std::min(closing / dot(velocity, velocity), ticks) : 0;
  const Vec2d nearest = position + velocity * when;
  return {dot(nearest, nearest), when};
}

/// Whether the box round a point's path for `ticks` is farther than `distance` from the origin.
inline bool stays_beyond(Vec2d position, Vec2d velocity, double ticks, double distance) {
  const Vec2d half = velocity * (ticks / 2);
  const Vec2d middle = position + half;
  return std::max(std::abs(middle.x) - std::abs(half.x), std::abs(middle.y) - std::abs(half.y)) >
         distance;
}

}  // namespace

Outlook::Outlook(const stage::Model& model, const Limits& limits, std::uint64_t seed)
    : limits_(limits),
      seed_(seed),
      player_radius_(model.player.radius),
      player_speed_(dodge::top_speed(model.player)),
      pixel_(1 / model.field.pixels_per_unit),
      horizon_(static_cast<double>(limits.look_ahead)) {}

void Outlook::update(std::span<const SweptShape> seen, Vec2d player) {
  const auto reaction = static_cast<double>(limits_.reaction);
  const double range = player_speed_ * horizon_ + player_radius_ + kGreatestMargin * pixel_;
  // A heap of the most pressing so far, with the least pressing of them on top.
  claims_.clear();
  double max_gap = range;  // Past this, a danger that does not turn has no claim.
  for (std::uint32_t index = 0; index < seen.size(); ++index) {
    const SweptShape& danger = seen[index];
    const Vec2d offset = danger.to + danger.move * reaction - player;
    if (!danger.is_laser() && danger.turn == 0 &&
        stays_beyond(offset, danger.move, horizon_, max_gap + danger.radius + pixel_))
      continue;
    const Approach pass = danger.is_laser()
                              ? Approach{nearest_approach(offset, danger.beam, 1).squared_distance}
                              : nearest_approach(offset, danger.move, horizon_);
    const double gap = std::sqrt(pass.squared_distance) - danger.radius;
    if (!(gap < range) && danger.turn == 0) continue;
    // What comes later leaves time to move, so it counts as farther off.
    claims_.push_back({gap + pass.ticks * player_speed_ / 4, index});
    std::push_heap(claims_.begin(), claims_.end());
    if (std::ssize(claims_) <= limits_.attention) continue;
    std::pop_heap(claims_.begin(), claims_.end());
    max_gap = std::min(max_gap, claims_.back().distance);
    claims_.pop_back();
  }
  std::sort_heap(claims_.begin(), claims_.end());
  threats_.clear();
  for (const Claim& claim : claims_) threats_.push_back(judged(seen[claim.index], player));
}

Outlook::Threat Outlook::judged(const SweptShape& seen, Vec2d player) const {
  // A bullet is misjudged the same way for all its life, so that errors do not average out.
  Random random = Random::stream(seed_, seen.id);
  const auto error = [&](double size) {
    const double x = random.signed_unit();
    const double y = random.signed_unit();
    return Vec2d{x, y} * (limits_.error * size);
  };
  const auto reaction = static_cast<double>(limits_.reaction);
  const double speed = length(seen.move);
  const Vec2d velocity = seen.move + error(speed);
  const Vec2d position = seen.to + velocity * reaction;
  const Vec2d beam =
      seen.turn == 0 ? seen.beam : turned(seen.beam, unit_at_degrees(seen.turn * reaction));
  const double distance = std::sqrt(nearest_approach(position - player, beam, 1).squared_distance);
  return {.position = position + error(distance),
          .velocity = velocity,
          .reach = seen.radius + player_radius_,
          .margin = std::min(kLeastMargin * pixel_ + limits_.error * speed * reaction,
                             kGreatestMargin * pixel_),
          .beam = beam,
          .turn = seen.turn == 0 ? Vec2d{1, 0} : unit_at_degrees(seen.turn)};
}

double Outlook::fright(const Threat& threat, double squared_distance, double tick) const {
  const double wanted = threat.reach + threat.margin;
  if (squared_distance >= wanted * wanted) return 0;
  const double crowding = (wanted - std::sqrt(squared_distance)) / threat.margin;
  // A graze is half as bad as a hit, and the far end of the look ahead a quarter as bad as now.
  const double harm = crowding >= 1 ? 1 : crowding * crowding / 2;
  return harm * (1 - 0.75 * tick / horizon_);
}

double Outlook::bullet_risk(const Threat& threat, const Plan& plan, Vec2d move) const {
  const Approach moving =
      nearest_approach(threat.position - plan.from, threat.velocity - move, plan.ticks);
  const Approach resting =
      nearest_approach(threat.position + threat.velocity * plan.ticks - plan.to, threat.velocity,
                       horizon_ - plan.ticks);
  return std::max(fright(threat, moving.squared_distance, moving.ticks),
                  fright(threat, resting.squared_distance, plan.ticks + resting.ticks));
}

double Outlook::laser_risk(const Threat& threat, const Plan& plan, Vec2d move) const {
  double worst = 0;
  double sum = 0;  // So that a player who stands in a warning is paid for leaving it.
  Vec2d beam = threat.beam;
  for (std::int64_t step = 1; step <= limits_.look_ahead; ++step) {
    const auto tick = static_cast<double>(step);
    beam = turned(beam, threat.turn);
    const Vec2d player = plan.from + move * std::min(tick, plan.ticks);
    const Vec2d offset = threat.position + threat.velocity * tick - player;
    const double now = fright(threat, nearest_approach(offset, beam, 1).squared_distance, tick);
    worst = std::max(worst, now);
    sum += now;
  }
  return worst + sum / horizon_;
}

double Outlook::risk(const Plan& plan, double enough) const {
  const Vec2d move = plan.ticks > 0 ? (plan.to - plan.from) / plan.ticks : Vec2d{};
  double sum = 0;
  for (const Threat& threat : threats_) {
    if (sum >= enough) break;
    sum +=
        threat.beam == Vec2d{} ? bullet_risk(threat, plan, move) : laser_risk(threat, plan, move);
  }
  return sum;
}

}  // namespace sortie::playtest
