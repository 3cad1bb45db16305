#pragma once

#include <functional>

#include "render/page/reel.hpp"
#include "render/preview/inks.hpp"

namespace sortie::page {

/// Puts each frame's things and marks on a reel, with no more of each than the page draws.
///
/// A thing's mode is twice its state plus one, or twice the pieces of its tail, and 1 more if it is
/// a bullet that gives a warning or an agent at rest. A joint's is its length in eighths of a
/// pixel.
class FrameLog {
 public:
  /// Gives the family and the number of a thing.
  using Identify = std::function<Identity(std::string_view id, std::uint32_t look)>;

  /// The first families are the marks', in the order of `Mark::Type`.
  static constexpr std::array<std::string_view, 6> kMarkRoles{"gun",  "player", "joint",
                                                              "slot", "lock",   "intent"};

  FrameLog(const RunInfo& info, Identify identify);

  void take(const Frame& frame);

  Reel reel;
  preview::Inks inks;
  Column path;  ///< The player's moves, in eighths of a pixel.

 private:
  [[nodiscard]] Pose pose_of(const Frame& frame, std::size_t row, const Look& look) const;
  void take_marks(const Frame& frame);
  void extend_path(Vec2d player);

  const RunInfo& info_;
  Identify identify_;
  Vec2d path_end_;
};

}  // namespace sortie::page
