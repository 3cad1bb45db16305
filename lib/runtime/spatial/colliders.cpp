#include "runtime/spatial/colliders.hpp"

#include <numeric>
#include <utility>

namespace sortie {
namespace {

constexpr int kMaxSlides = 4;  // As in move_and_slide.

/// Keeps a slide along a wall from meeting that wall again through rounding.
bool drives_into(Vec2d motion, Vec2d normal) {
  return dot(motion, normal) < -1e-9 * length(motion);
}

void keep_earlier(std::optional<Contact>& first, const std::optional<Contact>& other) {
  if (other && (!first || other->share < first->share)) first = other;
}

std::optional<Contact> meet_circle(Vec2d from, Vec2d motion, Vec2d center, double radius) {
  const Vec2d away = from - center;
  if (!drives_into(motion, normalized(away))) return {};
  const double closing = dot(away, motion);
  const double squared = dot(motion, motion);
  const double root = closing * closing - squared * (dot(away, away) - radius * radius);
  if (root <= 0) return {};
  const double share = std::max(0.0, (-closing - std::sqrt(root)) / squared);
  if (share > 1) return {};
  return Contact{share, normalized(away + motion * share)};
}

/// The flat side of a segment that has been thickened by `radius`.
std::optional<Contact> meet_side(Vec2d from, Vec2d motion, const Collider& collider,
                                 double radius) {
  const Vec2d along = collider.to - collider.from;
  Vec2d normal = normalized(Vec2d{-along.y, along.x});
  if (dot(from - collider.from, normal) < 0) normal = -normal;
  const double height = dot(from - collider.from, normal);
  if (height == 0 || !drives_into(motion, normal)) return {};
  const double share = std::max(0.0, (height - radius) / -dot(motion, normal));
  const double foot = dot(from + motion * share - collider.from, along);
  if (share > 1 || foot < 0 || foot > dot(along, along)) return {};
  return Contact{share, normal};
}

Vec2d without(Vec2d vector, Vec2d normal) {
  return vector - normal * std::min(0.0, dot(vector, normal));
}

/// Godot's, which is in pixels, unless the body is too small for that.
double safe_margin(const Slide& move) { return std::min(0.08, move.radius / 16); }

bool is_head_on(const Slide& move, Vec2d normal) {
  constexpr double kHeadOn = 0.96328939;  // The cosine of 15 degrees and a hundredth of a radian.
  return -dot(normal, normalized(move.motion)) > kHeadOn;
}

/// What is left of a floating move that has met something after `travel`. Godot backs out of a wall
/// by most of its margin on every tick. Crossing that again costs a little speed, and makes a body
/// that has stopped head-on creep.
Vec2d float_on(const Slide& move, Vec2d travel, Vec2d normal, bool is_wall) {
  const double rest = std::max(0.0, length(move.motion) - length(travel));
  const double gap = is_wall ? std::min(0.8 * safe_margin(move), rest) : 0;
  const Vec2d along = without(move.motion, normal);
  if (!is_head_on(move, normal)) return normalized(along) * rest + normal * gap;
  return length(travel) < gap ? along * (gap / -dot(move.motion, normal)) : Vec2d{};
}

}  // namespace

Vec2d Collider::nearest(Vec2d point) const {
  const Vec2d along = to - from;
  const double squared = dot(along, along);
  if (squared == 0) return from;
  return from + along * std::clamp(dot(point - from, along) / squared, 0.0, 1.0);
}

Colliders::Colliders(std::span<const Wall> walls, std::span<const Obstacle> obstacles) {
  for (const Wall& wall : walls) colliders_.push_back({wall.from, wall.to, 0, wall.is_one_way});
  for (const Obstacle& round : obstacles) {
    colliders_.push_back({round.center, round.center, round.radius});
    widest_ = std::max(widest_, round.radius);
  }
  std::vector<std::uint32_t> members(colliders_.size());
  std::iota(members.begin(), members.end(), 0);
  if (members.empty()) return;
  grow(members);
  lay_grid();
  const auto [min, max] = extent();
  farthest_ = std::max({-min.x, -min.y, max.x, max.y, farthest_});
}

void Colliders::lay_grid() {
  const auto is_leaf = [&](std::size_t at) { return tree_[at].after == at + 1; };
  const Vec2d whole = extent().max - extent().min;
  double areas = whole.x * whole.y;
  double sides = whole.x + whole.y;
  for (std::size_t at = 0; at < tree_.size(); ++at) {
    if (!is_leaf(at)) continue;
    const Vec2d size = tree_[at].box.max - tree_[at].box.min;
    areas += size.x * size.y;
    sides += size.x + size.y;
  }
  // There are then a few cells, and a few items, for each collider.
  const double few = 4 * static_cast<double>(colliders_.size());
  const double side = std::max({std::sqrt(areas / few), sides / few, 1e-9});
  grid_ = {extent().min,
           {1 / side, 1 / side},
           static_cast<std::uint32_t>(whole.x / side) + 1,
           static_cast<std::uint32_t>(whole.y / side) + 1};
  grid_.fill(tree_.size(), [&](std::uint32_t at, auto add) {
    if (is_leaf(at)) grid_.for_each_cell(tree_[at].box, add);
  });
  occupancy_ = Occupancy(extent(), side / 4);
  for (std::size_t at = 0; at < tree_.size(); ++at) {
    if (is_leaf(at)) occupancy_.add(tree_[at].box);
  }
}

bool Colliders::list_leaves(const Box2d& reach, Leaves& leaves) const {
  constexpr double kMostCellsAcross = 6;
  const Vec2d size = reach.max - reach.min;
  if (tree_.empty() || !((size.x + size.y) * grid_.cells_per_unit.x < kMostCellsAcross))
    return false;
  if (!occupancy_.may_touch(reach)) return true;
  bool fits = true;
  std::uint32_t* const first = leaves.branches.data();
  grid_.near(reach, [&](std::uint32_t at) {
    if (!fits || !tree_[at].box.overlaps(reach)) return;
    std::uint32_t* const end = first + leaves.count;
    std::uint32_t* const place = std::lower_bound(first, end, at);
    if (place != end && *place == at) return;
    fits = leaves.count < leaves.branches.size();
    if (!fits) return;
    std::copy_backward(place, end, end + 1);
    *place = at;
    ++leaves.count;
  });
  return fits;
}

void Colliders::grow(std::span<std::uint32_t> members) {
  const auto box_of = [&](std::uint32_t index) {
    const Collider& collider = colliders_[index];
    return Box2d::around(collider.from, collider.to).grown(collider.radius);
  };
  Box2d box = box_of(members[0]);
  for (const std::uint32_t member : members) box = box.with(box_of(member));
  const std::size_t at = tree_.size();
  tree_.push_back({box, 0, members[0]});
  if (members.size() > 1) {
    const bool is_wide = box.max.x - box.min.x > box.max.y - box.min.y;
    // The index breaks ties, so that every standard library builds the same tree.
    const auto rank = [&](std::uint32_t index) {
      const Vec2d middle = colliders_[index].from + colliders_[index].to;
      return std::pair(is_wide ? middle.x : middle.y, index);
    };
    const std::size_t half = members.size() / 2;
    std::nth_element(members.begin(), members.begin() + half, members.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
    grow(members.first(half));
    grow(members.subspan(half));
  }
  tree_[at].after = static_cast<std::uint32_t>(tree_.size());
}

std::optional<Contact> Colliders::first_wall(Vec2d from, Vec2d motion) const {
  std::optional<Contact> first;
  near(from, from + motion, 0, [&](const Collider& collider) {
    if (collider.is_wall() && !collider.lets_through(from, 0))
      keep_earlier(first, meet_side(from, motion, collider, 0));
  });
  return first;
}

bool Colliders::push_out(Vec2d& position, double radius) const {
  // Storing a position as floats leaves it this far in at most, which is no overlap.
  const double slack = (std::abs(position.x) + std::abs(position.y) + radius) * 2e-7;
  bool pushed = false;
  near(position, position, radius, [&](const Collider& collider) {
    const Vec2d away = position - collider.nearest(position);
    const double depth = radius + collider.radius - length(away);
    if (depth <= slack || collider.is_one_way) return;
    const Vec2d along = collider.from == collider.to ? Vec2d{0, 1} : collider.to - collider.from;
    position += normalized(away == Vec2d{} ? Vec2d{along.y, -along.x} : away) * depth;
    pushed = true;
  });
  return pushed;
}

std::optional<Contact> Colliders::first_contact(Vec2d from, Vec2d motion, double radius) const {
  std::optional<Contact> first;
  near(from, from + motion, radius, [&](const Collider& collider) {
    if (collider.is_one_way &&
        (cross(collider.to - collider.from, motion) <= 0 || collider.lets_through(from, radius)))
      return;
    const double reach = radius + collider.radius;
    keep_earlier(first, meet_side(from, motion, collider, reach));
    keep_earlier(first, meet_circle(from, motion, collider.from, reach));
    if (collider.is_wall()) keep_earlier(first, meet_circle(from, motion, collider.to, reach));
  });
  return first;
}

Vec2d Colliders::back_out_of_bodies(const Slide& move) const {
  // Godot's recovery: four times, two fifths of the way to nearly a margin's distance.
  Vec2d back;
  for (int attempt = 0; attempt < 4; ++attempt) {
    for (const Collider& body : move.bodies) {
      const Vec2d away = move.position + back - body.from;
      const double depth = move.radius + body.radius + 0.95 * safe_margin(move) - length(away);
      if (depth > 0) back += normalized(away) * (0.4 * depth);
    }
  }
  if (back == Vec2d{}) return back;
  const std::optional<Contact> wall = first_contact(move.position, back, move.radius);
  return wall ? back * wall->share : back;
}

bool Colliders::slide(Slide& move) const {
  Vec2d& position = move.position;
  if (Leaves leaves;
      move.bodies.empty() &&
      list_leaves(Box2d::around(position, position + move.motion).grown(move.radius), leaves) &&
      leaves.count == 0) {
    position += move.motion;
    return false;
  }
  bool met = false;
  for (int pass = 0; pass < kMaxSlides && push_out(position, move.radius); ++pass) met = true;
  Vec2d motion = move.motion;
  for (int pass = 0; pass < kMaxSlides; ++pass) {
    const Vec2d back = move.bodies.empty() ? Vec2d{} : back_out_of_bodies(move);
    if (back != Vec2d{}) {
      position += back;
      met = true;
    }
    std::optional<Contact> first = first_contact(position, motion, move.radius);
    const double to_wall = first ? first->share : INFINITY;
    for (const Collider& body : move.bodies)
      keep_earlier(first, meet_circle(position, motion, body.from, move.radius + body.radius));
    if (!first) {
      position += motion;
      return met;
    }
    met = true;
    position += motion * first->share;
    const Vec2d travel = back + motion * first->share;
    motion = without(motion * (1 - first->share), first->normal);
    if (move.mode == SlideMode::floating) {
      if (pass == 0) {
        motion = float_on(move, travel, first->normal, first->share == to_wall);
      } else if (is_head_on(move, first->normal)) {
        return true;
      }
    } else {
      for (Vec2d& velocity : move.velocities) velocity = without(velocity, first->normal);
    }
    if (dot(motion, move.motion) < 0) break;
  }
  // Wedged in a corner.
  if (move.mode == SlideMode::grounded) std::ranges::fill(move.velocities, Vec2d{});
  return true;
}

}  // namespace sortie
