#include "runtime/trace/track.hpp"

#include <algorithm>

#include "runtime/math/trig.hpp"

namespace sortie {

TrackPose Track::at(std::int64_t tick) const {
  const auto& [ticks, poses, has_rotation] = *rows_;
  const std::size_t next = std::lower_bound(ticks.begin(), ticks.end(), tick) - ticks.begin();
  if (next == ticks.size()) return poses.back();
  if (next == 0 || ticks[next] == tick) return poses[next];
  const TrackPose& from = poses[next - 1];
  const TrackPose& to = poses[next];
  const double part = static_cast<double>(tick - ticks[next - 1]) /
                      static_cast<double>(ticks[next] - ticks[next - 1]);
  return {from.position + (to.position - from.position) * part,
          wrap_degrees(from.rotation + wrap_degrees(to.rotation - from.rotation) * part)};
}

}  // namespace sortie
