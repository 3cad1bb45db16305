#include "runtime/scene/crowd/crowd.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/scene/motion.hpp"
#include "runtime/scene/neighbours/agent_grid.hpp"

namespace sortie::scene {

namespace {

void sort_nearest_first(std::span<Nearby> found) {
  const auto key = [](Nearby each) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(each.squared_distance)} << 32 | each.member;
  };
  constexpr std::size_t kFew = 24;
  if (found.size() > kFew) {
    std::ranges::sort(found, {}, key);
    return;
  }
  // For a few it is quicker to count those that come before each, which takes no branch.
  // They are counted in fours, and the keys past the end come before none.
  static_assert(kFew % 4 == 0);
  std::array<std::uint64_t, kFew> keys;
  keys.fill(UINT64_MAX);
  std::ranges::transform(found, keys.begin(), key);
  for (const std::uint64_t own : std::span(keys).first(found.size())) {
    std::size_t place = 0;
    for (std::size_t j = 0; j < found.size(); j += 4) {
      place +=
          static_cast<std::size_t>(keys[j] < own) + static_cast<std::size_t>(keys[j + 1] < own) +
          static_cast<std::size_t>(keys[j + 2] < own) + static_cast<std::size_t>(keys[j + 3] < own);
    }
    found[place] = {std::bit_cast<float>(static_cast<std::uint32_t>(own >> 32)),
                    static_cast<std::uint32_t>(own)};
  }
}

}  // namespace

void Crowd::begin_step(Row rows) {
  wishes_.resize(rows);
  is_waiting_.assign(rows, 0);
  last_reach_.resize(rows);
}

void Crowd::list_by_id(const Model& model, const State& state) {
  std::swap(listed_, listed_before_);
  listed_.clear();
  widest_ = fastest_ = 0;
  for (Row row = 0; row < state.rows(); ++row) {
    const AgentDef& def = model.defs[state.def[row]];
    if (def.traits.radius == 0 || def.is_hosted) continue;
    listed_.emplace_back(state.key[row], row);
    widest_ = std::max(widest_, def.traits.radius);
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

bool Crowd::gather(const Model& model, const State& state) {
  if (std::ranges::find(is_waiting_, 1) == is_waiting_.end()) return false;
  list_by_id(model, state);
  fit_grid(state);
  positions_.clear();
  members_.clear();
  parties_.assign(model.parties, {});
  for (const std::uint32_t item : grid_.items) {
    const Row row = by_id_[item];
    const AgentDef& def = model.defs[state.def[row]];
    const Component* const leading = def.goal_among(state.active[row]);
    const bool is_waiting = std::exchange(is_waiting_[row], 0) != 0;
    const bool has_arrived = leading != nullptr && state.has_arrived[row] != 0;
    const CrowdMember member{.velocity = state.body[row].velocity,
                             .wish = !is_waiting   ? state.body[row].velocity
                                     : has_arrived ? Vec2{}
                                                   : wishes_[row],
                             .radius = def.traits.radius,
                             .row = row,
                             .party = leading != nullptr ? leading->goal->party : kNone,
                             .is_waiting = is_waiting,
                             .gives_way = is_waiting && def.avoidance,
                             .is_solid = def.is_solid,
                             .has_arrived = has_arrived};
    if (leading != nullptr)
      parties_[member.party].goal = position_of(leading->goal->target, state).value_or(Vec2{});
    if (member.has_arrived) ++parties_[member.party].arrivals;
    positions_.push_back(state.body[row].position);
    members_.push_back(member);
  }
  return true;
}

std::span<Nearby> Crowd::find_within(std::uint32_t member, float reach,
                                     std::vector<Nearby>& found) const {
  const Vec2 at = positions_[member];
  const double margin = reach * 1.001;
  const std::int64_t left = grid_.unwrapped(at.x - margin);
  const std::int64_t top = grid_.unwrapped(at.y - margin);
  const auto columns = static_cast<std::uint32_t>(
      std::min<std::int64_t>(grid_.unwrapped(at.x + margin) - left + 1, grid_.columns));
  const std::int64_t rows =
      std::min<std::int64_t>(grid_.unwrapped(at.y + margin) - top + 1, grid_.rows);
  if (found.size() <= members_.size()) found.resize(members_.size() + 1);
  Nearby* end = found.data();
  const float squared_reach = reach * reach;
  const auto scan = [&](std::uint32_t first_cell, std::uint32_t cells) {
    const std::uint32_t last = grid_.start[first_cell + cells];

    for (std::uint32_t other = grid_.start[first_cell]; other < last; ++other) {
      const Vec2 offset = positions_[other] - at;
      *end = {dot(offset, offset), other};
      end += static_cast<int>(end->squared_distance <= squared_reach) &
             static_cast<int>(other != member);
    }
  };
  const std::uint32_t column = grid_.wrapped_cell(left, 0);
  const std::uint32_t before_wrap = std::min(columns, grid_.columns - column);
  for (std::int64_t row = top; row < top + rows; ++row) {
    const std::uint32_t first = grid_.wrapped_cell(0, row);
    scan(first + column, before_wrap);
    if (before_wrap < columns) scan(first, columns - before_wrap);
  }
  return std::span(found.data(), end);
}

std::span<const Nearby> Crowd::find_near(std::uint32_t member, float min_reach, float max_reach,
                                         std::size_t count, std::vector<Nearby>& storage) {
  float& last_reach = last_reach_[members_[member].row];
  float reach = std::clamp(last_reach * 1.1F, min_reach, std::max(min_reach, max_reach));
  std::span<Nearby> found = find_within(member, reach, storage);
  while (found.size() < count && reach < max_reach)
    found = find_within(member, reach = std::min(reach * 1.5F, max_reach), storage);
  sort_nearest_first(found);
  // What a search scanned hinges on `last_reach`, so only what it gives counts as work.
  last_reach =
      found.size() < count || count == 0 ? reach : std::sqrt(found[count - 1].squared_distance);
  while (found.size() > count && found.back().squared_distance > min_reach * min_reach)
    found = found.first(found.size() - 1);
  collider_tests += std::ssize(found);
  return found;
}

}  // namespace sortie::scene
