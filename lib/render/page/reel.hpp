#pragma once

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

#include "render/page/curve.hpp"
#include "render/preview/view.hpp"

namespace sortie::page {

/// One thing at one tick.
struct Pose {
  Vec2d at;
  double angle = 0;  ///< Degrees.
  double mode = 0;   ///< A whole number, which is kept exactly.
};

/// What stays the same through a thing's life.
struct Identity {
  std::uint32_t family = 0;  ///< Index into the page's families, which give the start of the id.
  std::int64_t number = -1;  ///< The number that ends the id, or -1.
  double reach = 0;          ///< Pixels from its centre to the furthest point that `angle` moves.
};

/// The motion of a run's things, to within an eighth of a pixel, for `assets/reel.js` to read.
/// Time is cut into blocks that each stand alone, so showing any tick means reading one block. A
/// block has a stretch for each thing that is in it: a curve for each number of its `Pose`.
class Reel {
 public:
  /// Without a `field`, the reel finds the area that its things cover.
  Reel(double pixels_per_unit, std::optional<Area> field);

  /// Adds the pose of a thing at the current tick. False if `begin` must do that.
  bool extend(std::uint64_t key, const Pose& pose);
  /// `lead` is where it was in the ticks before, newest first, for a laser's tail to be drawn from.
  void begin(std::uint64_t key, const Identity& identity, const Pose& pose,
             std::span<const Vec2d> lead = {});
  void end_tick();

  [[nodiscard]] std::int64_t ticks() const { return tick_; }
  [[nodiscard]] const preview::Extent& extent() const { return extent_; }
  /// Bytes so far, without the block in hand.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string finish();

 private:
  struct Stretch {
    std::uint64_t key = 0;
    Identity identity;
    std::int64_t first_tick = 0;
    std::int64_t last_tick = 0;
    std::size_t lead = 0;  ///< Poses from before `first_tick`.
    std::size_t row = 0;   ///< Its place among the things of `last_tick`.
    std::size_t first_pose = 0;
    std::size_t last_pose = 0;
  };

  void add_pose(Stretch& stretch, const Pose& pose);
  void add_row(std::size_t index, const Pose& pose);
  void end_block();
  void write_curves(const Stretch& stretch, double steps_per_unit);
  [[nodiscard]] std::vector<const Column*> columns() const;

  double pixels_per_unit_;
  std::optional<Area> field_;
  preview::Extent extent_;
  std::int64_t tick_ = 0;  ///< From the reel's start.
  std::size_t size_ = 0;

  // The block in hand.
  std::int64_t block_tick_ = 0;
  /// In the order that they came. A list for each stretch would miss the cache at every pose.
  std::vector<Pose> poses_;
  std::vector<std::uint32_t> next_poses_;  ///< For each pose, the next of its stretch.
  std::vector<Stretch> stretches_;
  std::unordered_map<std::uint64_t, std::size_t> stretch_of_key_;
  std::vector<std::size_t> rows_before_, rows_;  ///< The stretches of the last tick and of this.
  std::size_t next_row_ = 0;                     ///< In `rows_before_`: the likely next thing.
  std::array<std::vector<double>, 4> samples_;   ///< Of one stretch, as `curves_` takes them.

  Column blocks_, families_, numbers_, firsts_, ends_, leads_;
  std::array<CurveColumns, 4> curves_;  ///< x, y, angle and mode.
};

}  // namespace sortie::page
