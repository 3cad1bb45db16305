#include "render/page/frame_log.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/math/trig.hpp"
#include "sortie/core/hash.hpp"

namespace sortie::page {

FrameLog::FrameLog(const RunInfo& info, Identify identify)
    : reel(info.pixels_per_unit, info.field),
      inks(info),
      info_(info),
      identify_(std::move(identify)) {}

Pose FrameLog::pose_of(const Frame& frame, std::size_t row, const Look& look) const {
  Pose pose{{frame.x[row], frame.y[row]}};
  if (look.role == Role::agent) {
    const Vec2d velocity{frame.vx[row], frame.vy[row]};
    pose.angle = degrees_of(velocity);
    pose.mode = (inks.has_state(frame, row) ? 2.0 * (frame.state[row] + 1) : 0) +
                (velocity == Vec2d{} ? 1 : 0);
    return pose;
  }
  if (look.shape == BulletShape::needle || look.length > 0) pose.angle = frame.rotation[row];
  if (std::binary_search(frame.harmless.begin(), frame.harmless.end(), frame.key[row]))
    pose.mode = 1;
  return pose;
}

void FrameLog::take(const Frame& frame) {
  inks.see(frame);
  // Tails come first among the marks, in the order of their rows.
  auto piece = frame.marks.begin();
  std::vector<Vec2d> tail;
  for (std::size_t row = 0; row < frame.size(); ++row) {
    const Look& look = info_.looks[frame.look[row]];
    Pose pose = pose_of(frame, row, look);
    if (look.role == Role::player) extend_path(pose.at);
    tail.clear();
    for (; piece != frame.marks.end() && piece->type == Mark::Type::tail && piece->row == row;
         ++piece) {
      tail.push_back(piece->at + piece->along);
      pose.mode += 2;
    }
    if (reel.extend(frame.key[row], pose)) continue;
    Identity identity = identify_(frame.id(row), frame.look[row]);
    if (look.role != Role::agent)
      identity.reach = std::max(look.length, 2.2 * look.radius) * info_.pixels_per_unit;
    reel.begin(frame.key[row], identity, pose, tail);
  }
  take_marks(frame);
  reel.end_tick();
}

void FrameLog::take_marks(const Frame& frame) {
  // A mark has no id. The nth of its type is mostly the same one as a tick ago.
  std::array<std::uint64_t, kMarkRoles.size()> counts{};
  for (const Mark& mark : frame.marks) {
    const auto type = static_cast<std::uint32_t>(mark.type);
    if (type >= counts.size()) continue;
    if (mark.type == Mark::Type::player) extend_path(mark.at);
    const double pixels =
        mark.type == Mark::Type::joint ? length(mark.along) * info_.pixels_per_unit : 0;
    const Pose pose{mark.at, degrees_of(mark.along), std::round(8 * pixels)};
    const std::uint64_t key = hash_step(hash_step(0, type), counts[type]++);
    if (!reel.extend(key, pose))
      reel.begin(key, {.family = type, .reach = std::max(40.0, pixels)}, pose);
  }
}

void FrameLog::extend_path(Vec2d player) {
  const auto eighths = [&](double units) {
    return std::round(std::clamp(units * 8 * info_.pixels_per_unit, -0x1p46, 0x1p46));
  };
  const Vec2d end{eighths(player.x), eighths(player.y)};
  path.add_signed(static_cast<std::int64_t>(end.x - path_end_.x));
  path.add_signed(static_cast<std::int64_t>(end.y - path_end_.y));
  path_end_ = end;
}

}  // namespace sortie::page
