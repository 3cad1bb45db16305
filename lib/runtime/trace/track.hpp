#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sortie/core/vec2.hpp"

namespace sortie {

struct TrackPose {
  Vec2d position;
  double rotation = 0;  ///< Degrees, in (-180, 180]; 0 unless `Track::has_rotation`.
};

/// The recorded path of one thing. Copies share its rows.
class Track {
 public:
  struct Rows {
    std::vector<std::int64_t> ticks;  ///< Rising, and never empty.
    std::vector<TrackPose> poses;
    bool has_rotation = false;
  };

  explicit Track(std::shared_ptr<const Rows> rows) : rows_(std::move(rows)) {}

  /// A recorded tick gives its row exactly. The first row holds before it and the last after it,
  /// and between two rows the pose moves evenly from one to the other.
  [[nodiscard]] TrackPose at(std::int64_t tick) const;
  [[nodiscard]] bool has_rotation() const { return rows_->has_rotation; }

 private:
  std::shared_ptr<const Rows> rows_;
};

}  // namespace sortie
