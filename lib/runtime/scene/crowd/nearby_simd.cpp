#include <algorithm>
#include <array>
#include <utility>

#include "runtime/scene/crowd/nearby.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/scene/crowd/nearby_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::scene {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Distances = hn::CappedTag<float, CrowdGrid::kPadding>;
using Members = hn::RebindToSigned<Distances>;

void find_nearby_lanes(const CrowdGrid& grid, Vec2 point, float reach, std::uint32_t except,
                       NearbySearch& search) {
  const Distances f;
  const Members n;
  float* const distances = search.squared_distances.data();
  std::int32_t* const members = search.members.data();
  const float* const xs = grid.x.data();
  const float* const ys = grid.y.data();
  const auto lanes = hn::Iota(n, 0);
  std::size_t count = 0;
  const auto scan = [&](std::uint32_t first_cell, std::uint32_t cells) HWY_ATTR {
    const auto end = static_cast<std::int32_t>(grid.start[first_cell + cells]);
    for (auto i = static_cast<std::int32_t>(grid.start[first_cell]); i < end;
         i += static_cast<std::int32_t>(hn::Lanes(f))) {
      const auto x = hn::LoadU(f, xs + i) - hn::Set(f, point.x);
      const auto y = hn::LoadU(f, ys + i) - hn::Set(f, point.y);
      const auto squared = x * x + y * y;
      const auto member = lanes + hn::Set(n, i);
      const auto counts = hn::AndNot(member == hn::Set(n, static_cast<std::int32_t>(except)),
                                     member < hn::Set(n, end));
      const auto is_near = hn::And(squared <= hn::Set(f, reach * reach), hn::RebindMask(f, counts));
      hn::StoreU(hn::Compress(squared, is_near), f, distances + count);
      hn::StoreU(hn::Compress(member, hn::RebindMask(n, is_near)), n, members + count);
      count += hn::CountTrue(f, is_near);
    }
  };

  const double margin = reach * 1.001;
  const std::int64_t left = grid.unwrapped(point.x - margin);
  const std::int64_t top = grid.unwrapped(point.y - margin);
  const auto columns = static_cast<std::uint32_t>(
      std::min<std::int64_t>(grid.unwrapped(point.x + margin) - left + 1, grid.columns));
  const std::int64_t rows =
      std::min<std::int64_t>(grid.unwrapped(point.y + margin) - top + 1, grid.rows);
  const std::uint32_t column = grid.wrapped_cell(left, 0);
  const std::uint32_t before_wrap = std::min(columns, grid.columns - column);
  for (std::int64_t row = top; row < top + rows; ++row) {
    const std::uint32_t first = grid.wrapped_cell(0, row);
    scan(first + column, before_wrap);
    if (before_wrap < columns) scan(first, columns - before_wrap);
  }
  search.count = count;
}

// Each one's place is the number that come before it, which takes no branch to find.
void rank_nearby_lanes(NearbySearch& search) {
  const Distances f;
  const Members n;
  const float* const distances = search.squared_distances.data();
  const std::int32_t* const members = search.members.data();
  const std::size_t count = search.count;
  std::array<std::int32_t, CrowdGrid::kPadding> places;
  for (std::size_t first = 0; first < count; first += hn::Lanes(f)) {
    // Floats that are not negative are in the order of their bits. A true mask is -1.
    const auto own = hn::BitCast(n, hn::LoadU(f, distances + first));
    const auto member = hn::LoadU(n, members + first);
    auto place = hn::Zero(n);
    for (std::size_t j = 0; j < count; ++j) {
      const auto tie = hn::VecFromMask(n, hn::Set(n, members[j]) < member);
      place = place - hn::VecFromMask(n, hn::BitCast(n, hn::Set(f, distances[j])) + tie < own);
    }
    hn::StoreU(place, n, places.data());
    for (std::size_t i = first; i < std::min(count, first + hn::Lanes(f)); ++i)
      search.in_order[places[i - first]] = {distances[i], static_cast<std::uint32_t>(members[i])};
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace sortie::scene
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::scene {

HWY_EXPORT(find_nearby_lanes);
HWY_EXPORT(rank_nearby_lanes);

std::size_t NearbySearch::find(const CrowdGrid& grid, Vec2 point, float reach,
                               std::uint32_t except) {
  if (members.size() < grid.x.size()) {
    squared_distances.resize(grid.x.size());
    members.resize(grid.x.size());
    in_order.resize(grid.x.size());
  }
  HWY_DYNAMIC_DISPATCH(find_nearby_lanes)(grid, point, reach, except, *this);
  return count;
}

std::span<const Nearby> NearbySearch::sorted() {
  constexpr std::size_t kFew = 64;
  const std::span found = std::span(in_order).first(count);
  if (count <= kFew) {
    HWY_DYNAMIC_DISPATCH(rank_nearby_lanes)(*this);
    return found;
  }
  for (std::size_t i = 0; i < count; ++i)
    found[i] = {squared_distances[i], static_cast<std::uint32_t>(members[i])};
  std::ranges::sort(found, {},
                    [](Nearby each) { return std::pair(each.squared_distance, each.member); });
  return found;
}

}  // namespace sortie::scene
#endif
