#include "render/page/reel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/math/trig.hpp"

namespace sortie::page {
namespace {

constexpr double kStepsPerPixel = 32;
constexpr double kStepsPerDegree = 64;
/// In steps, along each axis. Both together stay under an eighth of a pixel.
constexpr double kPlaceTolerance = 2.75;
/// A world that is measured in metres counts as this many pixels across.
constexpr double kLeastPixels = 400;

// A block ends at this many ticks, or sooner in a crowd, so that a page reads it within a frame.
constexpr std::int64_t kMostBlockTicks = 256;
constexpr std::int64_t kLeastBlockTicks = 8;
constexpr std::size_t kMostBlockPoses = 600'000;

}  // namespace

Reel::Reel(double pixels_per_unit, std::optional<Area> field)
    : pixels_per_unit_(pixels_per_unit), field_(field) {}

bool Reel::extend(std::uint64_t key, const Pose& pose) {
  std::size_t index = 0;
  if (next_row_ < rows_before_.size() && stretches_[rows_before_[next_row_]].key == key) {
    index = rows_before_[next_row_];
  } else if (const auto found = stretch_of_key_.find(key); found != stretch_of_key_.end()) {
    index = found->second;
  } else {
    return false;
  }
  if (stretches_[index].last_tick != tick_ - 1) return false;
  next_row_ = stretches_[index].row + 1;
  add_row(index, pose);
  return true;
}

void Reel::begin(std::uint64_t key, const Identity& identity, const Pose& pose,
                 std::span<const Vec2d> lead) {
  stretch_of_key_[key] = stretches_.size();
  Stretch& stretch = stretches_.emplace_back(Stretch{key, identity, tick_, tick_, lead.size()});
  stretch.first_pose = stretch.last_pose = poses_.size();
  for (std::size_t back = lead.size(); back-- > 0;)
    add_pose(stretch, {lead[back], pose.angle, pose.mode});
  add_row(stretches_.size() - 1, pose);
}

inline void Reel::add_pose(Stretch& stretch, const Pose& pose) {
  const auto index = static_cast<std::uint32_t>(poses_.size());
  poses_.push_back(pose);
  next_poses_.push_back(index);
  next_poses_[std::exchange(stretch.last_pose, index)] = index;
}

inline void Reel::add_row(std::size_t index, const Pose& pose) {
  Stretch& stretch = stretches_[index];
  add_pose(stretch, pose);
  stretch.last_tick = tick_;
  stretch.row = rows_.size();
  rows_.push_back(index);
  if (!field_) extent_.add(pose.at);
}

void Reel::end_tick() {
  rows_before_.swap(rows_);
  rows_.clear();
  next_row_ = 0;
  const std::int64_t ticks = ++tick_ - block_tick_;
  if (ticks >= (poses_.size() < kMostBlockPoses ? kMostBlockTicks : kLeastBlockTicks)) end_block();
}

void Reel::end_block() {
  const Vec2d size = (field_ ? *field_ : extent_.padded()).size;
  const double steps_per_unit =
      std::ceil(kStepsPerPixel *
                std::min(1e9, std::max(pixels_per_unit_, kLeastPixels / std::max(size.x, size.y))));
  blocks_.add_count(block_tick_);
  blocks_.add_count(stretches_.size());
  blocks_.add_count(static_cast<std::uint64_t>(steps_per_unit));
  for (const Column* column : columns()) blocks_.add_count(column->bytes.size());

  std::unordered_map<std::uint32_t, std::int64_t> last_numbers;
  std::int64_t last_first = block_tick_;
  for (const Stretch& stretch : stretches_) {
    const auto [family, number, reach] = stretch.identity;
    families_.add_count(family);
    numbers_.add_signed(number - std::exchange(last_numbers[family], number));
    firsts_.add_count(stretch.first_tick - std::exchange(last_first, stretch.first_tick));
    // Counted back from the end of the block, which most stretches reach.
    ends_.add_count(tick_ - 1 - stretch.last_tick);
    leads_.add_count(stretch.lead);
    write_curves(stretch, steps_per_unit);
  }
  blocks_.add_count(tick_ - 1);

  size_ = 0;
  for (const Column* column : columns()) size_ += column->bytes.size();
  block_tick_ = tick_;
  poses_.clear();
  next_poses_.clear();
  stretches_.clear();
  stretch_of_key_.clear();
  rows_before_.clear();
}

void Reel::write_curves(const Stretch& stretch, double steps_per_unit) {
  const std::size_t count = stretch.lead + stretch.last_tick - stretch.first_tick + 1;
  for (std::vector<double>& samples : samples_) samples.resize(count);
  const auto bounded = [](double steps) { return std::min(0x1p46, std::max(-0x1p46, steps)); };
  double last_angle = 0;
  double turns = 0;  // Whole turns, in degrees, which keep the angle from jumping at 180.
  for (std::size_t at = 0, index = stretch.first_pose; at < count; ++at) {
    const Pose& pose = poses_[std::exchange(index, next_poses_[index])];
    const double change = pose.angle - std::exchange(last_angle, pose.angle);
    if (std::abs(change) > 180) turns -= std::copysign(360.0, change);
    samples_[0][at] = bounded(pose.at.x * steps_per_unit);
    samples_[1][at] = bounded(pose.at.y * steps_per_unit);
    samples_[2][at] = bounded((pose.angle + turns) * kStepsPerDegree);
    samples_[3][at] = bounded(pose.mode);
  }
  const double degrees =
      to_degrees(kPlaceTolerance / kStepsPerPixel / std::max(stretch.identity.reach, 4.0));
  const std::array tolerances{kPlaceTolerance, kPlaceTolerance,
                              std::max(0.5, degrees * kStepsPerDegree), 0.25};
  for (std::size_t curve = 0; curve < curves_.size(); ++curve)
    add_curve(samples_[curve], tolerances[curve], curves_[curve]);
}

std::vector<const Column*> Reel::columns() const {
  std::vector<const Column*> all{&families_, &numbers_, &firsts_, &ends_, &leads_};
  for (const CurveColumns& curve : curves_)
    all.insert(all.end(), {&curve.starts, &curve.spans, &curve.rises, &curve.bows, &curve.twists});
  return all;
}

std::string Reel::finish() {
  if (tick_ > block_tick_) end_block();
  Column whole;
  for (const Column* column : columns()) whole.add_bytes(column->bytes);
  whole.add_bytes(blocks_.bytes);
  return std::move(whole.bytes);
}

}  // namespace sortie::page
