#include "runtime/spatial/grid.hpp"

#include <array>
#include <bit>

#include "runtime/support/workers.hpp"

namespace sortie::scene {

void in_pieces(Workers* workers, std::size_t count, std::size_t piece,
               const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t pieces = (count + piece - 1) / piece;
  const auto run = [&](std::size_t at) { work(at * piece, std::min(count, (at + 1) * piece)); };
  if (workers != nullptr && pieces > 1) return workers->for_each(pieces, run);
  for (std::size_t at = 0; at < pieces; ++at) run(at);
}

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

Lattice Lattice::fit(std::span<const Body> bodies, std::span<const Row> rows, double reach) {
  // The margin covers the rounding of a distance in floats, and of `unfolded`.
  Lattice lattice{.cells_per_unit = 1 / (std::max(reach, 1e-15) * 1.001)};
  if (rows.size() <= Grid::kPadding) return {};
  const Vec2d spread = spread_of(bodies, rows);
  const auto side = [&](double extent) {
    const double cells = std::min(extent * 1.3 * lattice.cells_per_unit + 4, 0x1p24);
    return std::bit_ceil(static_cast<std::uint32_t>(cells));
  };
  lattice.width = side(spread.x);
  lattice.height = side(spread.y);
  while (std::uint64_t{lattice.width} * lattice.height > 2 * rows.size()) {
    (lattice.width > lattice.height ? lattice.width : lattice.height) /= 2;
  }
  return lattice;
}

void Grid::sort(const Lattice& lattice, std::span<const Body> bodies, std::span<const Row> rows,
                Workers* workers) {
  size = rows.size();
  cell_of_item_.resize(size);
  for (auto* column : {&item, &cell}) column->resize(size + kPadding);
  for (auto* column : {&x, &y}) column->resize(size + kPadding);
  for (auto* column : {&course_x, &course_y}) column->resize(has_courses ? size + kPadding : 0);

  in_pieces(workers, size, kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    const Lattice local = lattice;
    for (std::size_t i = begin; i < end; ++i) {
      const Vec2 at = bodies[rows[i]].position;
      cell_of_item_[i] = local.cell(local.unfolded(at.x), local.unfolded(at.y));
    }
  });

  // A counting sort. Counts start two places on, so that placing leaves each cell's start behind.
  start.assign(std::size_t{lattice.width} * lattice.height + 2, 0);
  for (const std::uint32_t at : cell_of_item_) ++start[at + 2];
  std::uint32_t total = 0;
  for (std::uint32_t& count : start) count = total += count;
  for (std::uint32_t i = 0; i < size; ++i) item[start[cell_of_item_[i] + 1]++] = i;

  in_pieces(workers, size, kAgentsInPiece, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Body& body = bodies[rows[item[i]]];
      cell[i] = cell_of_item_[item[i]];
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
