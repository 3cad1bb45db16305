#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "render/preview/inks.hpp"
#include "render/preview/ticks.hpp"
#include "render/preview/view.hpp"
#include "runtime/trace/frame.hpp"

namespace sortie::preview {

/// How paths are drawn.
enum class PathStyle {
  trails,  ///< Paths fade with age.
  plot,    ///< An agent's stays clear from a ring at its start, with arrowheads along the way.
};

/// Plays through `range`, drawing each thing's path as it goes, and then the last frame. It holds
/// only a short stretch of each path, so memory follows the population.
void paint_paths(Canvas& canvas, const View& view, Run& run, TickRange range, PathStyle style,
                 Inks& inks, Progress& progress);

/// Follows things from one frame to the next. Rows keep their order and newcomers come last, so one
/// walk down both frames pairs them.
class RowMatcher {
 public:
  /// The row in the frame before of each survivor. They are the first rows of `frame`.
  std::span<const std::size_t> match(const Frame& frame) {
    earlier_rows_.clear();
    for (std::size_t row = 0; row < keys_.size() && earlier_rows_.size() < frame.size(); ++row) {
      if (keys_[row] == frame.key[earlier_rows_.size()]) earlier_rows_.push_back(row);
    }
    keys_.assign(frame.key.begin(), frame.key.end());
    return earlier_rows_;
  }

 private:
  std::vector<std::uint64_t> keys_;
  std::vector<std::size_t> earlier_rows_;
};

}  // namespace sortie::preview
