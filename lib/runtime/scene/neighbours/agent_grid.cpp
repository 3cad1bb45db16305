#include "runtime/scene/neighbours/agent_grid.hpp"

#include <array>
#include <bit>

#include "runtime/support/workers.hpp"

namespace sortie::scene {

Vec2d spread_of(std::span<const Body> bodies, std::span<const Row> rows) {
  constexpr std::size_t kSample = 64;
  const std::size_t count = std::min(kSample, rows.size());
  if (count == 0) return {};
  const auto spread = [&](float Vec2::*axis) {
    std::array<double, kSample> sample{};
    for (std::size_t i = 0; i < count; ++i) {
      sample[i] = bodies[rows[i * rows.size() / count]].position.*axis;
    }
    std::sort(sample.begin(), sample.begin() + count);
    const std::size_t strays = count / 16;
    return sample[count - 1 - strays] - sample[strays];
  };
  return {spread(&Vec2::x), spread(&Vec2::y)};
}

void AgentGrid::fit(std::span<const Body> bodies, std::span<const Row> members, double reach) {
  columns = rows = 4;
  cells_per_unit = {};
  if (members.size() <= kPadding) return;
  // The margin covers the rounding of a distance in floats, and of `unwrapped`.
  cells_per_unit.x = cells_per_unit.y = 1 / (std::max(reach, 1e-15) * 1.001);
  const Vec2d spread = spread_of(bodies, members);
  const auto side = [&](double extent) {
    const double cells = std::min(extent * 1.3 * cells_per_unit.x + 4, 0x1p24);
    return std::bit_ceil(static_cast<std::uint32_t>(cells));
  };
  columns = side(spread.x);
  rows = side(spread.y);
  while (std::uint64_t{columns} * rows > 2 * members.size()) (columns > rows ? columns : rows) /= 2;
  start.reserve(2 * members.size() + 2);  // So that a crowd which spreads out allocates nothing.
}

void AgentGrid::fit_like(const AgentGrid& other) {
  cells_per_unit = other.cells_per_unit;
  columns = other.columns;
  rows = other.rows;
  start.reserve(other.start.capacity());
}

void AgentGrid::sort(std::span<const Body> bodies, std::span<const Row> members, Workers* workers) {
  const std::size_t size = members.size();
  cell_of_item_.resize(size);
  cell.resize(size + kPadding);
  for (auto* column : {&x, &y}) column->resize(size + kPadding);
  for (auto* column : {&course_x, &course_y}) column->resize(has_courses ? size + kPadding : 0);

  in_pieces(workers, size, kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    // A copy of the layout stays in registers, which the stores below could otherwise alias.
    const BucketGrid layout{origin, cells_per_unit, columns, rows};
    for (std::size_t i = begin; i < end; ++i) {
      const Vec2 at = bodies[members[i]].position;
      cell_of_item_[i] = layout.wrapped_cell(layout.unwrapped(at.x), layout.unwrapped(at.y));
    }
  });
  fill(size, [&](std::uint32_t item, auto add) { add(cell_of_item_[item]); });
  in_pieces(workers, size, kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Body& body = bodies[members[items[i]]];
      cell[i] = cell_of_item_[items[i]];
      x[i] = body.position.x;
      y[i] = body.position.y;
      if (!has_courses) continue;
      const Vec2 course = dot(body.velocity, body.velocity) > 0 ? body.velocity : body.heading;
      course_x[i] = course.x;
      course_y[i] = course.y;
    }
  });
}

}  // namespace sortie::scene
