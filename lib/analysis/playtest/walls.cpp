#include "analysis/playtest/walls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "analysis/dodge/moves.hpp"
#include "sortie/core/random.hpp"

namespace sortie::playtest {
namespace {

constexpr double kLookAheadsToAWall = 4;
constexpr std::size_t kMinBricks = 5;
/// Neighbours in a wall differ in velocity by at most this share of their speed.
constexpr double kMaxVelocitySpread = 0.25;

// These are in pixels.
constexpr double kEasyGap = 12;       ///< Bullets with less free room between them form a wall.
constexpr double kMinWallWidth = 40;  ///< A narrower row is stepped round as single bullets are.
constexpr double kRoomPastAnEnd = 20;
constexpr double kWalkToAvoidATightGap = 400;  ///< For a gap of no width; half for an easy one.

}  // namespace

WallFinder::WallFinder(const stage::Model& model, const Limits& limits, std::uint64_t seed)
    : field_(model.field),
      limits_(limits),
      seed_(seed),
      player_radius_(model.player.radius),
      player_speed_(dodge::top_speed(model.player)),
      pixel_(1 / model.field.pixels_per_unit),
      horizon_(kLookAheadsToAWall * static_cast<double>(limits.look_ahead)) {
  const Box2d kept = field_.kept();
  grid_origin_ = kept.min;
  cells_per_unit_ = {kGridSide / (kept.max.x - kept.min.x), kGridSide / (kept.max.y - kept.min.y)};
}

inline Vector2<int> WallFinder::cell_of(Vec2d place) const {
  const auto on_axis = [](double cells) {
    return static_cast<int>(std::min(std::max(0.0, cells), kGridSide - 1.0));
  };
  const Vec2d offset = place - grid_origin_;
  return {on_axis(offset.x * cells_per_unit_.x), on_axis(offset.y * cells_per_unit_.y)};
}

inline void WallFinder::add_to_grid(Brick& brick) {
  const Vector2<int> cell = cell_of(brick.position);
  brick.next_in_cell = std::exchange(first_in_cell_[cell.y * kGridSide + cell.x],
                                     static_cast<std::uint32_t>(&brick - bricks_.data()));
}

std::optional<Vec2d> WallFinder::shelter(std::span<const SweptShape> seen, Vec2d player,
                                         Vec2d home) {
  if (seen.size() < kMinBricks || player_speed_ == 0) return std::nullopt;
  collect_bricks(seen, player, home);
  std::ranges::sort(arrivals_);
  std::optional<Vec2d> place;
  for (const Arrival& arrival : arrivals_) {
    if (bricks_[arrival.brick].is_grouped || !group_wall(arrival, player)) continue;
    const bool is_in_its_path = std::ranges::any_of(wall_, [&](const Brick* brick) {
      return std::abs(brick->miss) < brick->reach + kEasyGap * pixel_ &&
             dot(player - brick->position, brick->velocity) > 0;
    });
    if (is_in_its_path) return best_opening(player, arrival.ticks);
    place = player;
  }
  return place;
}

void WallFinder::collect_bricks(std::span<const SweptShape> seen, Vec2d player, Vec2d home) {
  bricks_.clear();
  arrivals_.clear();
  first_in_cell_.fill(stage::kNone);
  for (const SweptShape& bullet : seen) {
    const double squared_speed = dot(bullet.move, bullet.move);
    if (bullet.is_laser() || squared_speed == 0) continue;
    const Vec2d position = bullet.to + bullet.move * static_cast<double>(limits_.reaction);
    const double reach = bullet.radius + player_radius_;
    const auto index = static_cast<std::uint32_t>(bricks_.size());
    // Field by field: a whole one would be built on the stack, and take twice as long.
    Brick& brick = bricks_.emplace_back();
    brick.id = bullet.id;
    brick.position = position;
    brick.velocity = bullet.move;
    brick.reach = reach;
    add_to_grid(brick);

    // Both are distances from the bullet's line, times its speed.
    const double to_player = cross(bullet.move, player - position);
    const double to_home = cross(bullet.move, home - position);
    const double near = reach + kEasyGap * pixel_;
    Vec2d crossing = player;
    if (to_player * to_player >= near * near * squared_speed) {
      if (to_player * to_home > 0) continue;
      crossing += (home - player) * (to_player / (to_player - to_home));
    }
    const double ticks = dot(crossing - position, bullet.move) / squared_speed;
    if (ticks > 0 && ticks < horizon_) arrivals_.push_back({ticks, index});
  }
}

/// Visits the bricks that fly with `brick`, and leave less than `width` free beside it both now and
/// after `ticks`. `brick` may be one of them. `visit` returns true to take one out of the grid.
template <class Visit>
void WallFinder::each_neighbour(const Brick& brick, double width, double ticks, Visit visit) {
  const double max_drift =
      kMaxVelocitySpread * kMaxVelocitySpread * dot(brick.velocity, brick.velocity);
  const Box2d around = Box2d{brick.position, brick.position}.grown(2 * brick.reach + width);
  const auto is_neighbour = [&](const Brick& other) {
    const Vec2d drift = other.velocity - brick.velocity;
    if (dot(drift, drift) > max_drift) return false;
    const Vec2d now = other.position - brick.position;
    const Vec2d later = now + drift * ticks;
    const double apart = brick.reach + other.reach + width;
    return std::max(dot(now, now), dot(later, later)) < apart * apart;
  };
  const Vector2<int> min = cell_of(around.min);
  const Vector2<int> max = cell_of(around.max);
  for (int y = min.y; y <= max.y; ++y) {
    for (int x = min.x; x <= max.x; ++x) {
      for (std::uint32_t* link = &first_in_cell_[y * kGridSide + x]; *link != stage::kNone;) {
        Brick& other = bricks_[*link];
        if (is_neighbour(other) && visit(other)) {
          *link = other.next_in_cell;
        } else {
          link = &other.next_in_cell;
        }
      }
    }
  }
}

/// Fills `wall_` with all that is joined to the arriving brick. False if that is too small a wall.
bool WallFinder::group_wall(const Arrival& arrival, Vec2d player) {
  Brick& first = bricks_[arrival.brick];
  first.is_grouped = true;
  wall_.assign(1, &first);
  curls_round_ = false;
  for (std::size_t next = 0; next < wall_.size(); ++next) {
    each_neighbour(*wall_[next], kEasyGap * pixel_, arrival.ticks, [&](Brick& other) {
      if (dot(other.velocity, first.velocity) <= 0) {
        curls_round_ = true;
        return false;
      }
      if (std::exchange(other.is_grouped, true)) return false;
      wall_.push_back(&other);
      return true;  // So that the rest of the wall does not test it again.
    });
  }
  for (Brick* brick : std::span(wall_).subspan(1)) add_to_grid(*brick);
  if (wall_.size() < kMinBricks) return false;
  for (Brick* brick : wall_) brick->miss = dot(brick->position - player, brick->aside());
  std::ranges::sort(wall_, {}, [](const Brick* brick) { return std::pair(brick->miss, brick); });
  return wall_.back()->miss - wall_.front()->miss >= kMinWallWidth * pixel_;
}

/// The opening on one `side`, -1 or 1, of a wall's end. Another wall may begin soon after it.
WallFinder::Opening WallFinder::opening_past(const Brick& end, double side, double ticks) {
  const Vec2d outward = end.aside() * side;
  double width = 2 * kRoomPastAnEnd * pixel_;
  each_neighbour(end, width, ticks, [&](const Brick& other) {
    const double free = dot(other.position - end.position, outward) - end.reach - other.reach;
    if (free > 0) width = std::min(width, free);
    return false;
  });
  return {&end, end.position + outward * (end.reach + width / 2), end.velocity, width};
}

/// The nearest place in the field where the player can be before the opening comes by.
std::optional<Vec2d> WallFinder::meeting_place(const Opening& opening, Vec2d player) const {
  constexpr int kSamples = 16;
  const double abreast =
      dot(player - opening.position, opening.velocity) / dot(opening.velocity, opening.velocity);
  const Box2d usable = field_.area().grown(opening.width / 2 * 0.75);
  const auto spare_ticks = static_cast<double>(2 * limits_.input_gap);  // For one late choice.
  std::optional<Vec2d> nearest;
  const auto weigh = [&](double ticks) {
    const Vec2d middle = opening.position + opening.velocity * ticks;
    if (!usable.contains(middle)) return;
    const Vec2d place = dodge::clamped(middle, field_);
    const double walk = length(place - player);
    if (walk <= player_speed_ * (ticks - spare_ticks) &&
        (!nearest || walk < length(*nearest - player)))
      nearest = place;
  };
  weigh(abreast);
  if (nearest) return nearest;
  for (int sample = 1; sample <= kSamples; ++sample) weigh(2 * horizon_ * sample / kSamples);
  return nearest;
}

/// Of the two ends and the gaps of `wall_`, the one with the shortest walk, unless it is tight.
std::optional<Vec2d> WallFinder::best_opening(Vec2d player, double ticks) {
  std::optional<Vec2d> best;
  double min_cost = std::numeric_limits<double>::infinity();
  const auto weigh = [&](const Opening& opening) {
    const double ease = opening.width / (kEasyGap * pixel_);
    double cost = ease < 1 ? kWalkToAvoidATightGap * pixel_ * (1 - ease / 2) : 0;
    if (ease <= 0 || cost >= min_cost) return;
    const std::optional<Vec2d> place = meeting_place(opening, player);
    if (!place) return;
    cost += length(*place - player);
    if (cost >= min_cost) return;
    min_cost = cost;
    // An opening is misjudged as a bullet is: by a share of its distance, the same way each time.
    const double error = Random::stream(seed_, opening.edge->id).signed_unit() * limits_.error;
    best = *place + opening.edge->aside() * (error * length(opening.position - player));
  };
  if (!curls_round_) {
    weigh(opening_past(*wall_.front(), -1, ticks));
    weigh(opening_past(*wall_.back(), 1, ticks));
  }
  for (std::size_t index = 1; index < wall_.size(); ++index) {
    const Brick& left = *wall_[index - 1];
    const Brick& right = *wall_[index];
    weigh({&left, (left.position + right.position) / 2.0, (left.velocity + right.velocity) / 2.0,
           right.miss - left.miss - left.reach - right.reach});
  }
  return best;
}

}  // namespace sortie::playtest
