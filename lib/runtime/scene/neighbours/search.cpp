#include "runtime/scene/neighbours/search.hpp"

#include <bit>

namespace sortie::scene {
namespace {

constexpr float kWidestNarrowReach = 4096;

/// A sum in 64 bits. A million terms of 2^40 fit.
struct WideSum {
  std::int64_t x = 0, y = 0;

  static std::int64_t whole(float term) {
    constexpr double kWideRounder = 0x1.8p52;
    const double kept = std::min(std::max(-0x1p41, double{term}), 0x1p41);
    return std::bit_cast<std::int64_t>(kept + kWideRounder) -
           std::bit_cast<std::int64_t>(kWideRounder);
  }
  void add(Vec2 term) {
    x += whole(term.x);
    y += whole(term.y);
  }
  [[nodiscard]] Vec2 over(float scale) const {
    return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1 / scale);
  }
};

Vec2 course_steps(const AgentGrid& grid, std::size_t at) {
  return {grid.course_x[at] - kRounder, grid.course_y[at] - kRounder};
}

/// The way that an agent leaves another on the same spot. It follows from their ids alone, and the
/// other takes the opposite way.
Vec2 parting_direction(std::uint64_t own, std::uint64_t other) {
  Random random(hash_step(std::min(own, other), std::max(own, other)));
  const Vec2 direction = normalized(Vec2{random.signed_unit(), random.signed_unit()});
  return own < other ? direction : -direction;
}

}  // namespace

FixedPoint FixedPoint::for_radius(float radius) {
  float reach = 0x1p-10F;
  while (reach < radius && reach < kWidestNarrowReach) reach *= 2;
  const float offset = radius > reach ? 0x1p16F : 0x1p20F / reach;
  return {.offset = offset, .repulsion = 0x1p16F * reach, .reach = reach};
}

NeighbourSearch::Candidates NeighbourSearch::candidates(std::uint32_t first_cell,
                                                        std::uint32_t last_cell) const {
  const std::uint32_t width = members_.columns;
  const std::uint32_t left = (first_cell - 1) & (width - 1);
  const std::uint32_t right = left + std::min(width, last_cell - first_cell + 3);
  const std::uint32_t line = first_cell & ~(width - 1);
  Candidates found;
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    found.begin[found.runs] = members_.start[begin];
    found.end[found.runs++] = members_.start[end];
  };
  for (const std::uint32_t unwrapped : {line - width, line, line + width}) {
    const std::uint32_t base = unwrapped & (width * members_.rows - 1);
    add(base + left, base + std::min(right, width));
    if (right > width) add(base, base + right - width);
  }
  return found;
}

std::int64_t NeighbourSearch::prepare(const NeighbourQuery& query, const State& state,
                                      Workers* workers) {
  members_.fit(state.body, query.members, query.radius);
  members_.sort(state.body, query.members, workers);
  if (!query.askers_are_members) {
    askers_.fit_like(members_);
    askers_.sort(state.body, query.askers, workers);
  }
  groups_.reserve(query.askers.size());
  const AgentGrid& askers = query.askers_are_members ? members_ : askers_;

  // A few askers of a large group lie far apart, and must not take in all that lies between.
  const std::uint32_t widest = query.askers_are_members ? members_.columns : 8;
  std::int64_t pairs = 0;
  groups_.clear();
  for (std::uint32_t first = 0; first < askers.items.size();) {
    const std::uint32_t cell = askers.cell[first];
    const std::uint32_t end_cell = std::min(cell + widest, (cell | (members_.columns - 1)) + 1);
    const std::uint32_t count = std::min(AskerGroup::kSize, askers.start[end_cell] - first);
    const Candidates near = candidates(cell, askers.cell[first + count - 1]);
    for (std::size_t run = 0; run < near.runs; ++run) {
      pairs += std::int64_t{count} * (near.end[run] - near.begin[run]);
    }
    groups_.push_back({first, count});
    first += count;
  }
  return pairs;
}

// The definition of the sums, for any input. `sum_group` gives the same wherever its terms fit.
Neighbours NeighbourSearch::sum_widely(const NeighbourQuery& query, const State& state,
                                       const AgentGrid& askers, std::uint32_t at) const {
  const FixedPoint& fixed_point = query.fixed_point;
  const Row row = query.askers[askers.items[at]];
  const float radius = query.has_one_radius ? query.radius : query.radii[askers.items[at]];
  const float same_spot = fixed_point.reach * 0x1p-24F;
  const float parting_push = fixed_point.repulsion * 64 / std::min(fixed_point.reach, 64.0F);
  std::int32_t count = 0;
  WideSum offset, course, repulsion;
  const Candidates near = candidates(askers.cell[at], askers.cell[at]);
  for (std::size_t run = 0; run < near.runs; ++run) {
    for (std::uint32_t j = near.begin[run]; j < near.end[run]; ++j) {
      const Vec2 to_other{members_.x[j] - askers.x[at], members_.y[j] - askers.y[at]};
      const float squared = dot(to_other, to_other);
      if (squared > radius * radius) continue;
      if (squared >= same_spot * same_spot) {
        repulsion.add(to_other * (-fixed_point.repulsion / squared));
      } else {
        const Row other = query.members[members_.items[j]];
        if (other == row) continue;
        repulsion.add(parting_direction(state.key[row], state.key[other]) * parting_push);
      }
      ++count;
      offset.add(to_other * fixed_point.offset);
      course.add(course_steps(members_, j));
    }
  }
  return {count, offset.over(fixed_point.offset), course.over(FixedPoint::kCourse),
          repulsion.over(fixed_point.repulsion)};
}

void NeighbourSearch::answer(const NeighbourQuery& query, const State& state,
                             std::span<Neighbours> answers, Workers* workers) {
  const auto scale = [&](AgentGrid& grid) {
    in_pieces(workers, grid.items.size(), kAgentsInPiece,
              [&](std::size_t begin, std::size_t end) { scale_courses(grid, begin, end); });
  };
  scale(members_);
  if (!query.askers_are_members) scale(askers_);
  const AgentGrid& askers = query.askers_are_members ? members_ : askers_;
  const FixedPoint fixed_point = query.fixed_point;

  const auto answer_group = [&](AskerGroup group) {
    const std::uint32_t* const items = &askers.items[group.first];
    GroupSums sums;
    if (fixed_point.is_narrow()) {
      std::array<float, AskerGroup::kSize> limits;
      limits.fill(query.radius * query.radius);
      for (std::uint32_t lane = 0; lane < group.count && !query.has_one_radius; ++lane) {
        limits[lane] = query.radii[items[lane]] * query.radii[items[lane]];
      }
      sum_group(members_,
                candidates(askers.cell[group.first], askers.cell[group.first + group.count - 1]),
                askers, group, limits.data(), fixed_point, sums);
    }
    for (std::uint32_t lane = 0; lane < group.count; ++lane) {
      const std::uint32_t at = group.first + lane;
      const int own = query.askers_are_members ? 1 : query.is_member[items[lane]];
      if (!fixed_point.is_narrow() || sums.too_near[lane] > own ||
          sums.count[lane] > GroupSums::kMaxNeighbours) {
        answers[items[lane]] = sum_widely(query, state, askers, at);
        continue;
      }
      const Vec2 own_course = own != 0 ? course_steps(askers, at) : Vec2{};
      answers[items[lane]] = {
          sums.count[lane] - own,
          WideSum{sums.offset_x[lane], sums.offset_y[lane]}.over(fixed_point.offset),
          WideSum{sums.course_x[lane] - static_cast<std::int64_t>(own_course.x),
                  sums.course_y[lane] - static_cast<std::int64_t>(own_course.y)}
              .over(FixedPoint::kCourse),
          WideSum{sums.repulsion_x[lane], sums.repulsion_y[lane]}.over(fixed_point.repulsion)};
    }
  };
  in_pieces(workers, groups_.size(), kAgentsInPiece / AskerGroup::kSize,
            [&](std::size_t begin, std::size_t end) {
              for (std::size_t i = begin; i < end; ++i) answer_group(groups_[i]);
            });
}

}  // namespace sortie::scene
