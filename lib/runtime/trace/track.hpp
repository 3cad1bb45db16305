#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files/files.hpp"
#include "sortie/core/vec2.hpp"

namespace sortie {

struct TrackPose {
  Vec2d position;
  double rotation = 0;  ///< Degrees, in (-180, 180]; 0 unless `Track::has_rotation`.
};

/// The recorded path of one thing: a CSV of `tick,x,y`, perhaps with `id` and `rotation`.
class Track {
 public:
  /// `id` picks the rows; if it is empty, the file must hold one thing only. Throws `Error` at the
  /// line that is wrong, or at `named_at` for a missing file or an id that it does not have.
  static Track read(Files& files, const std::string& path, std::string_view id = {},
                    Span named_at = {});

  /// A recorded tick gives its row exactly. The first row holds before it and the last after it,
  /// and between two rows the pose moves evenly from one to the other.
  [[nodiscard]] TrackPose at(std::int64_t tick) const;

  [[nodiscard]] bool has_rotation() const { return has_rotation_; }

 private:
  Track() = default;

  std::vector<std::int64_t> ticks_;  ///< Rising, and never empty.
  std::vector<TrackPose> poses_;
  bool has_rotation_ = false;
};

}  // namespace sortie
