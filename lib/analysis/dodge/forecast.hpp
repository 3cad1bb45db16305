#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/dodge/sweeps.hpp"

namespace sortie::dodge {

/// The sweeps of a run of steps, filed by place. It is exact for the path that it was recorded
/// along, and for every bullet that was aimed before another path parts from that one.
class Forecast {
 public:
  /// `reach` is how near to a bullet's edge the player's centre may not come.
  Forecast(const stage::Model& model, double reach);

  /// Forgets every step. What a player who starts at `origin` cannot get to will be left out.
  void restart(Vec2d origin);
  void add_step(std::span<const Sweep> sweeps);

  [[nodiscard]] int steps() const { return static_cast<int>(starts_.size() / kBuckets); }
  [[nodiscard]] bool is_full() const { return filed_.size() > kMaxFiled; }
  [[nodiscard]] double reach() const { return reach_; }

  /// Appends the sweeps of a step that some move from `from` might meet. Returns how many it read.
  int gather(int step, Vec2d from, std::vector<const Sweep*>& out) const;

 private:
  static constexpr int kSide = 16;
  static constexpr int kBuckets = kSide * kSide;
  static constexpr std::size_t kMaxFiled = 1'000'000;

  struct Bucket {
    int column, row;
  };
  [[nodiscard]] Bucket bucket_at(Vec2d point) const;
  template <class Visit>
  void for_buckets(const Sweep& sweep, Visit visit) const;

  const stage::Field& field_;
  Vec2d buckets_a_unit_;
  double speed_;
  double reach_;
  Vec2d origin_;
  std::vector<Sweep> sweeps_;
  std::vector<std::uint32_t> filed_;   ///< Indices into `sweeps_`, by step and bucket.
  std::vector<std::uint32_t> starts_;  ///< Of each step's buckets in `filed_`, and then the end.
};

}  // namespace sortie::dodge
