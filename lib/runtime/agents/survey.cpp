#include "runtime/agents/survey.hpp"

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

Vec2 course_steps(const Grid& grid, std::size_t at) {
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

Scales Scales::for_radius(float radius) {
  float reach = 0x1p-10F;
  while (reach < radius && reach < kWidestNarrowReach) reach *= 2;
  const float offset = radius > reach ? 0x1p16F : 0x1p20F / reach;
  return {.offset = offset, .repulsion = 0x1p16F * reach, .reach = reach};
}

Surveyor::Candidates Surveyor::candidates(std::uint32_t first_cell, std::uint32_t last_cell) const {
  const std::uint32_t width = lattice_.width;
  const std::uint32_t left = (first_cell - 1) & (width - 1);
  const std::uint32_t right = left + std::min(width, last_cell - first_cell + 3);
  const std::uint32_t line = first_cell & ~(width - 1);
  Candidates found;
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    found.begin[found.runs] = members_.start[begin];
    found.end[found.runs++] = members_.start[end];
  };
  for (const std::uint32_t unfolded : {line - width, line, line + width}) {
    const std::uint32_t base = unfolded & (width * lattice_.height - 1);
    add(base + left, base + std::min(right, width));
    if (right > width) add(base, base + right - width);
  }
  return found;
}

std::int64_t Surveyor::prepare(const Survey& survey, const State& state, Workers* workers) {
  lattice_ = Lattice::fit(state.body, survey.members, survey.radius);
  members_.sort(lattice_, state.body, survey.members, workers);
  if (!survey.askers_are_members) askers_.sort(lattice_, state.body, survey.askers, workers);
  const Grid& askers = survey.askers_are_members ? members_ : askers_;

  // A few askers of a large group lie far apart, and must not take in all that lies between.
  const std::uint32_t widest = survey.askers_are_members ? lattice_.width : 8;
  std::int64_t pairs = 0;
  batches_.clear();
  for (std::uint32_t first = 0; first < askers.size;) {
    const std::uint32_t cell = askers.cell[first];
    const std::uint32_t end_cell = std::min(cell + widest, (cell | (lattice_.width - 1)) + 1);
    const std::uint32_t count = std::min(Batch::kSize, askers.start[end_cell] - first);
    const Candidates near = candidates(cell, askers.cell[first + count - 1]);
    for (std::size_t run = 0; run < near.runs; ++run) {
      pairs += std::int64_t{count} * (near.end[run] - near.begin[run]);
    }
    batches_.push_back({first, count});
    first += count;
  }
  return pairs;
}

// The definition of the sums, for any input. `sum_batch` gives the same wherever its terms fit.
Neighbours Surveyor::sum_widely(const Survey& survey, const State& state, const Grid& askers,
                                std::uint32_t at) const {
  const Scales& scales = survey.scales;
  const Row row = survey.askers[askers.item[at]];
  const float radius = survey.has_one_radius ? survey.radius : survey.radii[askers.item[at]];
  const float same_spot = scales.reach * 0x1p-24F;
  const float parting_push = scales.repulsion * 64 / std::min(scales.reach, 64.0F);
  std::int32_t count = 0;
  WideSum offset, course, repulsion;
  const Candidates near = candidates(askers.cell[at], askers.cell[at]);
  for (std::size_t run = 0; run < near.runs; ++run) {
    for (std::uint32_t j = near.begin[run]; j < near.end[run]; ++j) {
      const Vec2 to_other{members_.x[j] - askers.x[at], members_.y[j] - askers.y[at]};
      const float squared = dot(to_other, to_other);
      if (squared > radius * radius) continue;
      if (squared >= same_spot * same_spot) {
        repulsion.add(to_other * (-scales.repulsion / squared));
      } else {
        const Row other = survey.members[members_.item[j]];
        if (other == row) continue;
        repulsion.add(parting_direction(state.key[row], state.key[other]) * parting_push);
      }
      ++count;
      offset.add(to_other * scales.offset);
      course.add(course_steps(members_, j));
    }
  }
  return {count, offset.over(scales.offset), course.over(Scales::kCourse),
          repulsion.over(scales.repulsion)};
}

void Surveyor::answer(const Survey& survey, const State& state, std::span<Neighbours> answers,
                      Workers* workers) {
  const auto scale = [&](Grid& grid) {
    in_pieces(workers, grid.size, kAgentsInPiece,
              [&](std::size_t begin, std::size_t end) { scale_courses(grid, begin, end); });
  };
  scale(members_);
  if (!survey.askers_are_members) scale(askers_);
  const Grid& askers = survey.askers_are_members ? members_ : askers_;
  const Scales scales = survey.scales;

  const auto answer_batch = [&](Batch batch) {
    const std::uint32_t* const items = &askers.item[batch.first];
    BatchSums sums;
    if (scales.is_narrow()) {
      std::array<float, Batch::kSize> limits;
      limits.fill(survey.radius * survey.radius);
      for (std::uint32_t lane = 0; lane < batch.count && !survey.has_one_radius; ++lane) {
        limits[lane] = survey.radii[items[lane]] * survey.radii[items[lane]];
      }
      sum_batch(members_,
                candidates(askers.cell[batch.first], askers.cell[batch.first + batch.count - 1]),
                askers, batch, limits.data(), scales, sums);
    }
    for (std::uint32_t lane = 0; lane < batch.count; ++lane) {
      const std::uint32_t at = batch.first + lane;
      const int own = survey.askers_are_members ? 1 : survey.is_member[items[lane]];
      if (!scales.is_narrow() || sums.too_near[lane] > own ||
          sums.count[lane] > BatchSums::kMaxNeighbours) {
        answers[items[lane]] = sum_widely(survey, state, askers, at);
        continue;
      }
      const Vec2 own_course = own != 0 ? course_steps(askers, at) : Vec2{};
      answers[items[lane]] = {
          sums.count[lane] - own,
          WideSum{sums.offset_x[lane], sums.offset_y[lane]}.over(scales.offset),
          WideSum{sums.course_x[lane] - static_cast<std::int64_t>(own_course.x),
                  sums.course_y[lane] - static_cast<std::int64_t>(own_course.y)}
              .over(Scales::kCourse),
          WideSum{sums.repulsion_x[lane], sums.repulsion_y[lane]}.over(scales.repulsion)};
    }
  };
  in_pieces(workers, batches_.size(), kAgentsInPiece / Batch::kSize,
            [&](std::size_t begin, std::size_t end) {
              for (std::size_t i = begin; i < end; ++i) answer_batch(batches_[i]);
            });
}

}  // namespace sortie::scene
