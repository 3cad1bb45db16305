#include "runtime/scene/crowd/crowd.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/scene/motion.hpp"
#include "runtime/scene/neighbours/agent_grid.hpp"

namespace sortie::scene {

namespace {

/// The share of its top speed below which an agent as good as stands.
constexpr float kCrawl = 0.05F;

CrowdProfile profile_of(const Model& model, const State& state, Row row) {
  const AgentDef& def = model.defs[state.def[row]];
  const bool is_forced = def.forces != 0 && def.intents == 0;
  CrowdProfile profile{.def = state.def[row],
                       .active = state.active[row],
                       .radius = def.is_hosted ? 0 : def.traits.radius,
                       .top_speed = is_forced ? def.traits.max_speed : def.traits.move_speed,
                       .avoidance = def.avoidance.value_or(Avoidance{}),
                       .avoids = def.avoidance.has_value(),
                       .is_solid = def.is_solid,
                       .slides = def.slides,
                       .navigates = (def.navigators & state.active[row]) != 0};
  if (const Component* const leading = def.goal_among(state.active[row])) {
    profile.party = leading->goal->party;
    profile.target = leading->goal->target.agent;
    profile.goal = leading->goal->target.place.position;
    profile.within = leading->goal->within;
  }
  return profile;
}

}  // namespace

void Crowd::begin_step(Row rows) {
  wishes_.resize(rows);
  aims_.resize(rows);
  is_waiting_.assign(rows, 0);
  profiles_.resize(rows);
}

void Crowd::list_by_id(const Model& model, const State& state) {
  std::swap(listed_, listed_before_);
  listed_.clear();
  widest_ = fastest_ = 0;
  for (Row row = 0; row < state.rows(); ++row) {
    CrowdProfile& profile = profiles_[row];
    if (profile.def != state.def[row] || profile.active != state.active[row])
      profile = profile_of(model, state, row);
    if (profile.radius == 0) continue;
    listed_.emplace_back(state.key[row], row);
    widest_ = std::max(widest_, profile.radius);
    if (is_waiting_[row] != 0) fastest_ = std::max(fastest_, dot(wishes_[row], wishes_[row]));
  }
  fastest_ = std::sqrt(fastest_);
  if (listed_ == listed_before_) return;
  by_id_.clear();
  for (const auto& [key, row] : listed_) by_id_.push_back(row);
  std::ranges::sort(by_id_, {}, [&](Row row) { return std::pair(state.key[row], row); });
}

void Crowd::fit_grid(const State& state) {
  // About two to a cell, unless they stand in heaps that are far apart. The grid repeats.
  const Vec2d spread = spread_of(state.body, by_id_);
  const auto count = static_cast<double>(by_id_.size());
  const double side =
      std::clamp(std::sqrt(2 * spread.x * spread.y / count), 2.5 * widest_, 10.0 * widest_);
  const auto cells = [&](double extent) {
    return std::bit_ceil(static_cast<std::uint32_t>(std::min(extent * 1.2 / side + 4, 0x1p20)));
  };
  grid_.cells_per_unit = {1 / side, 1 / side};
  grid_.columns = cells(spread.x);
  grid_.rows = cells(spread.y);
  while (static_cast<double>(grid_.columns) * grid_.rows > 4 * count + 16)
    (grid_.columns > grid_.rows ? grid_.columns : grid_.rows) /= 2;
  grid_.start.reserve(4 * by_id_.size() + 18);
  cells_.clear();
  for (const Row row : by_id_) {
    const Vec2 at = state.body[row].position;
    cells_.push_back(grid_.wrapped_cell(grid_.unwrapped(at.x), grid_.unwrapped(at.y)));
  }
  grid_.fill(by_id_.size(), [&](std::uint32_t item, auto add) { add(cells_[item]); });
}

void Crowd::take_snapshot(const State& state, Row row) {
  CrowdProfile& profile = profiles_[row];
  const Body& body = state.body[row];
  const bool is_waiting = std::exchange(is_waiting_[row], 0) != 0;
  const bool has_arrived = profile.party != kNone && state.has_arrived[row] != 0;
  const Vec2 wish = !is_waiting ? body.velocity : has_arrived ? Vec2{} : wishes_[row];
  // A step that ends at a bend of the way can be short, though there is far to go.
  const Vec2 aim = is_waiting ? aims_[row] : wish;
  const float crawl = profile.top_speed * kCrawl;
  const bool is_content =
      dot(aim, aim) <= crawl * crawl && !(is_waiting && profile.navigates && crawl > 0 &&
                                          state.wayfinding[row].left > profile.radius);
  const std::uint32_t member = member_at_[row];
  // Field by field, since g++ builds a whole struct on the stack and stalls on copying it.
  CrowdMember& snapshot = members_[member];
  snapshot.velocity = body.velocity;
  snapshot.wish = wish;
  snapshot.radius = profile.radius;
  snapshot.max_speed = std::max(length(wishes_[row]), profile.top_speed);
  snapshot.row = row;
  snapshot.party = profile.party;
  snapshot.manoeuvre = kNone;
  snapshot.is_waiting = is_waiting;
  snapshot.gives_way = is_waiting && profile.avoids;
  snapshot.swerves = snapshot.gives_way && state.tick >= state.headway[row].calm_until;
  snapshot.is_solid = profile.is_solid;
  snapshot.has_arrived = has_arrived;
  snapshot.is_content = is_content;
  snapshot.stands = is_content || (is_waiting && has_arrived);
  grid_.x[member] = body.position.x;
  grid_.y[member] = body.position.y;
  if (profile.target != kNone)
    profile.goal = position_of({.agent = profile.target}, state).value_or(Vec2{});
  if (has_arrived) ++arrivals_[profile.party];
}

bool Crowd::gather(const Model& model, const State& state) {
  if (std::ranges::find(is_waiting_, 1) == is_waiting_.end()) return false;
  list_by_id(model, state);
  fit_grid(state);
  member_at_.assign(state.rows(), kNone);
  for (std::uint32_t member = 0; member < by_id_.size(); ++member)
    member_at_[by_id_[grid_.items[member]]] = member;
  members_.resize(by_id_.size());
  for (auto* column : {&grid_.x, &grid_.y}) column->resize(by_id_.size() + CrowdGrid::kPadding);
  arrivals_.assign(model.parties, 0);
  for (const auto& [key, row] : listed_) take_snapshot(state, row);
  return true;
}

void Crowd::steer(std::uint32_t member, Vec2 wish) {
  members_[member].wish = wish;
  members_[member].swerves = false;
  members_[member].stands = wish == Vec2{};
  fastest_ = std::max(fastest_, length(wish));
}

std::span<const Nearby> Crowd::find_round(Vec2 point, float reach, NearbySearch& search) const {
  collider_tests += static_cast<std::int64_t>(search.find(grid_, point, reach, kNone));
  return search.sorted();
}

std::span<const Nearby> Crowd::find_near(std::uint32_t member, float min_reach, float max_reach,
                                         std::size_t count, NearbySearch& search) {
  float& last_reach = profiles_[members_[member].row].last_reach;
  float reach = std::clamp(last_reach * 1.1F, min_reach, std::max(min_reach, max_reach));
  while (search.find(grid_, position(member), reach, member) < count && reach < max_reach)
    reach = std::min(reach * 1.5F, max_reach);
  std::span<const Nearby> found = search.sorted();
  // What a search scanned hinges on `last_reach`, so only what it gives counts as work.
  last_reach =
      found.size() < count || count == 0 ? reach : std::sqrt(found[count - 1].squared_distance);
  while (found.size() > count && found.back().squared_distance > min_reach * min_reach)
    found = found.first(found.size() - 1);
  collider_tests += std::ssize(found);
  return found;
}

}  // namespace sortie::scene
