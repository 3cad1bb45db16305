#include "runtime/stage/bullets.hpp"

#include <algorithm>
#include <span>

namespace sortie::stage {
namespace {

template <class Cells>
void keep_rows(Cells& column, std::span<const std::uint32_t> kept) {
  auto* cells = column.data();
  for (std::size_t row = 0; row < kept.size(); ++row) cells[row] = cells[kept[row]];
  column.resize(kept.size());
}

}  // namespace

void Bullets::accelerate_newest(Vec2d acceleration) {
  ax_.resize(rows() - 1);
  ay_.resize(rows() - 1);
  ax_.push_back(acceleration.x);
  ay_.push_back(acceleration.y);
}

void Bullets::compact(std::vector<std::uint32_t>& kept) {
  const std::uint32_t count = rows();
  kept.resize(count);
  std::size_t next = 0;
  for (std::uint32_t row = 0; row < count; ++row) {
    kept[next] = row;
    next += is_live(row) ? 1 : 0;
  }
  kept.resize(next);

  std::span<const std::uint32_t> accelerating(
      kept.begin(), std::lower_bound(kept.begin(), kept.end(), ax_.size()));
  while (!accelerating.empty() && acceleration(accelerating.back()) == Vec2d{}) {
    accelerating = accelerating.first(accelerating.size() - 1);
  }
  for (Column* column : {&ax_, &ay_}) keep_rows(*column, accelerating);
  for (Column* column : {&x_, &y_, &vx_, &vy_}) keep_rows(*column, kept);
  keep_rows(tags_, kept);
  removed_ = 0;
}

}  // namespace sortie::stage
