#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/stage/model.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::dodge {

/// The swept shapes of a run of steps, indexed by place. A forecast is exact for the path that it
/// was recorded along, and for every bullet aimed before another path parts from that one.
class Forecast {
 public:
  /// `reach` is how near to a bullet's edge the player's centre may not come.
  Forecast(const stage::Model& model, double reach);

  /// Forgets every step. What a player who starts at `origin` cannot get to will be left out.
  void restart(Vec2d origin);
  void add_step(std::span<const SweptShape> swept_shapes);

  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] bool is_full() const { return filed_ > kMaxFiled; }
  [[nodiscard]] double reach() const { return reach_; }

  /// Appends the shapes of a step that some move from `from` might meet. Returns how many were
  /// read.
  int gather(int step, Vec2d from, std::vector<const SweptShape*>& out) const;

 private:
  static constexpr std::size_t kMaxFiled = 1'000'000;

  struct FiledStep {
    std::vector<SweptShape> swept_shapes;
    BucketGrid grid;
  };

  const stage::Field& field_;
  double speed_;
  double reach_;
  Vec2d origin_;
  std::vector<FiledStep> filed_steps_;  ///< Entries past `steps_` only keep their storage.
  int steps_ = 0;
  std::size_t filed_ = 0;  ///< Items, in all the grids.
};

}  // namespace sortie::dodge
