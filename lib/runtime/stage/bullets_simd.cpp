#include <algorithm>
#include <bit>

#include "runtime/stage/bullets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/stage/bullets_simd.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
//
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::stage::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// At most eight lanes, so that a mask fits in a byte.
using Wide = hn::CappedTag<double, 8>;
using Pair = hn::CappedTag<double, 2>;
using Single = hn::CappedTag<double, 1>;

template <class D>
HWY_INLINE void list_lanes(D d, hn::Mask<D> picked, std::uint32_t row,
                           std::vector<std::uint32_t>& rows) {
  if (HWY_LIKELY(hn::AllFalse(d, picked))) return;
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(d, picked, bytes);
  for (unsigned lanes = bytes[0]; lanes != 0; lanes &= lanes - 1) {
    rows.push_back(row + std::countr_zero(lanes));
  }
}

/// These three do whole vectors from `row` on, and return the first row left over.
template <class D>
HWY_INLINE std::uint32_t add_lanes(D d, double* HWY_RESTRICT sums, const double* HWY_RESTRICT terms,
                                   std::uint32_t row, std::uint32_t end) {
  for (; row + hn::Lanes(d) <= end; row += hn::Lanes(d)) {
    hn::StoreU(hn::Add(hn::LoadU(d, sums + row), hn::LoadU(d, terms + row)), d, sums + row);
  }
  return row;
}

template <class D>
HWY_INLINE std::uint32_t move_lanes(D d, double* HWY_RESTRICT xs, double* HWY_RESTRICT ys,
                                    const double* HWY_RESTRICT vxs, const double* HWY_RESTRICT vys,
                                    std::uint32_t row, std::uint32_t end, const NearQuery& query,
                                    std::vector<std::uint32_t>& near) {
  const auto min_x = hn::Set(d, query.min.x);
  const auto min_y = hn::Set(d, query.min.y);
  const auto max_x = hn::Set(d, query.max.x);
  const auto max_y = hn::Set(d, query.max.y);
  const auto point_x = hn::Set(d, query.point.x);
  const auto point_y = hn::Set(d, query.point.y);
  const auto reach = hn::Set(d, query.reach);
  for (; row + hn::Lanes(d) <= end; row += hn::Lanes(d)) {
    const auto vx = hn::LoadU(d, vxs + row);
    const auto vy = hn::LoadU(d, vys + row);
    const auto x = hn::Add(hn::LoadU(d, xs + row), vx);
    const auto y = hn::Add(hn::LoadU(d, ys + row), vy);
    hn::StoreU(x, d, xs + row);
    hn::StoreU(y, d, ys + row);

    const auto beyond = hn::Or(hn::Or(hn::Lt(x, min_x), hn::Gt(x, max_x)),
                               hn::Or(hn::Lt(y, min_y), hn::Gt(y, max_y)));
    const auto close = hn::And(hn::Le(hn::Abs(hn::Sub(x, point_x)), hn::Add(hn::Abs(vx), reach)),
                               hn::Le(hn::Abs(hn::Sub(y, point_y)), hn::Add(hn::Abs(vy), reach)));
    const auto picked = hn::Or(beyond, close);
    list_lanes(d, picked, row, near);
  }
  return row;
}

template <class D>
HWY_INLINE std::uint32_t find_lanes(D d, const double* xs, const double* ys, const double* vxs,
                                    const double* vys, std::uint32_t row, std::uint32_t end,
                                    Vec2d point, Vec2d reach, std::vector<std::uint32_t>& near) {
  const auto point_x = hn::Set(d, point.x);
  const auto point_y = hn::Set(d, point.y);
  const auto reach_x = hn::Set(d, reach.x);
  const auto reach_y = hn::Set(d, reach.y);
  for (; row + hn::Lanes(d) <= end; row += hn::Lanes(d)) {
    const auto in_column = hn::Le(hn::Abs(hn::Sub(hn::LoadU(d, xs + row), point_x)),
                                  hn::Add(hn::Abs(hn::LoadU(d, vxs + row)), reach_x));
    if (hn::AllFalse(d, in_column)) continue;
    const auto in_row = hn::Le(hn::Abs(hn::Sub(hn::LoadU(d, ys + row), point_y)),
                               hn::Add(hn::Abs(hn::LoadU(d, vys + row)), reach_y));
    list_lanes(d, hn::And(in_column, in_row), row, near);
  }
  return row;
}

void add_column(double* sums, const double* terms, std::uint32_t count) {
  add_lanes(Single(), sums, terms, add_lanes(Wide(), sums, terms, 0, count), count);
}

void move_rows(double* xs, double* ys, const double* vxs, const double* vys, std::uint32_t count,
               const NearQuery& query, std::vector<std::uint32_t>& near) {
  std::uint32_t rest = move_lanes(Wide(), xs, ys, vxs, vys, 0, count, query, near);
  rest = move_lanes(Pair(), xs, ys, vxs, vys, rest, count, query, near);
  move_lanes(Single(), xs, ys, vxs, vys, rest, count, query, near);
}

void find_rows(const double* xs, const double* ys, const double* vxs, const double* vys,
               std::uint32_t count, Vec2d point, Vec2d reach, std::vector<std::uint32_t>& near) {
  const std::uint32_t rest = find_lanes(Wide(), xs, ys, vxs, vys, 0, count, point, reach, near);
  find_lanes(Single(), xs, ys, vxs, vys, rest, count, point, reach, near);
}

}  // namespace sortie::stage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie::stage {

HWY_EXPORT(add_column);
HWY_EXPORT(move_rows);
HWY_EXPORT(find_rows);

void Bullets::list_near(Vec2d point, Vec2d reach, std::vector<std::uint32_t>& near) const {
  near.clear();
  HWY_DYNAMIC_DISPATCH(find_rows)
  (x_.data(), y_.data(), vx_.data(), vy_.data(), rows(), point, reach, near);
}

void Bullets::advance(std::uint32_t count, const NearQuery& query,
                      std::vector<std::uint32_t>& near) {
  near.clear();
  if (count == 0) return;
  if (const auto accelerating = std::min(count, static_cast<std::uint32_t>(ax_.size()))) {
    HWY_DYNAMIC_DISPATCH(add_column)(vx_.data(), ax_.data(), accelerating);
    HWY_DYNAMIC_DISPATCH(add_column)(vy_.data(), ay_.data(), accelerating);
  }
  HWY_DYNAMIC_DISPATCH(move_rows)
  (x_.data(), y_.data(), vx_.data(), vy_.data(), count, query, near);
}

}  // namespace sortie::stage
#endif
