#include "analysis/dodge/forecast.hpp"

#include "analysis/dodge/moves.hpp"

namespace sortie::dodge {
namespace {

bool may_touch(const Sweep& sweep, double reach, Vec2d low, Vec2d high) {
  const Vec2d min = sweep.min(reach);
  const Vec2d max = sweep.max(reach);
  return min.x <= high.x && max.x >= low.x && min.y <= high.y && max.y >= low.y;
}

}  // namespace

Forecast::Forecast(const stage::Model& model, double reach)
    : field_(model.field),
      buckets_a_unit_{kSide / field_.size.x, kSide / field_.size.y},
      speed_(top_speed(model.player)),
      reach_(reach) {}

void Forecast::restart(Vec2d origin) {
  origin_ = origin;
  sweeps_.clear();
  filed_.clear();
  starts_.assign(1, 0);
}

Forecast::Bucket Forecast::bucket_at(Vec2d point) const {
  const Vec2d offset = point - field_.min;
  return {static_cast<int>(std::clamp(offset.x * buckets_a_unit_.x, 0.0, kSide - 1.0)),
          static_cast<int>(std::clamp(offset.y * buckets_a_unit_.y, 0.0, kSide - 1.0))};
}

template <class Visit>
void Forecast::for_buckets(const Sweep& sweep, Visit visit) const {
  const Bucket first = bucket_at(sweep.min(reach_ + speed_));
  const Bucket last = bucket_at(sweep.max(reach_ + speed_));
  for (int row = first.row; row <= last.row; ++row) {
    for (int column = first.column; column <= last.column; ++column) visit(row * kSide + column);
  }
}

void Forecast::add_step(std::span<const Sweep> sweeps) {
  const Vec2d range = Vec2d{speed_, speed_} * (steps() + 1.0);
  const Vec2d low = clamped(origin_ - range, field_);
  const Vec2d high = clamped(origin_ + range, field_);
  const std::size_t first = sweeps_.size();
  std::array<std::uint32_t, kBuckets> cursors{};
  for (const Sweep& sweep : sweeps) {
    if (!may_touch(sweep, reach_, low, high)) continue;
    sweeps_.push_back(sweep);
    for_buckets(sweep, [&](int bucket) { ++cursors[bucket]; });
  }
  for (std::uint32_t& cursor : cursors) {
    const std::uint32_t start = starts_.back();
    starts_.push_back(start + cursor);
    cursor = start;
  }
  filed_.resize(starts_.back());
  for (std::size_t index = first; index < sweeps_.size(); ++index) {
    for_buckets(sweeps_[index],
                [&](int bucket) { filed_[cursors[bucket]++] = static_cast<std::uint32_t>(index); });
  }
}

int Forecast::gather(int step, Vec2d from, std::vector<const Sweep*>& out) const {
  const Bucket bucket = bucket_at(from);
  const std::uint32_t* start = &starts_[step * kBuckets + bucket.row * kSide + bucket.column];
  for (std::uint32_t i = start[0]; i < start[1]; ++i) {
    const Sweep& sweep = sweeps_[filed_[i]];
    if (may_touch(sweep, reach_ + speed_, from, from)) out.push_back(&sweep);
  }
  return static_cast<int>(start[1] - start[0]);
}

}  // namespace sortie::dodge
