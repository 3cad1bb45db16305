#pragma once

#include <vector>

#include "analysis/scene/motion_faults.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/scene/neighbours/nearest.hpp"
#include "trace/summary.hpp"

namespace sortie::scene {

/// Gathers each block's figures for `--summary`.
class Tally {
 public:
  explicit Tally(const Model& model);

  /// Call at every tick, from 0.
  void watch(const State& state, NearestFinder& finder, Workers* workers);
  [[nodiscard]] FigureTable table() const;

 private:
  struct Record {
    double path = 0;
    float top_speed = 0;
    float gap = 0;                ///< Pixels to the agent's slot or target, at the last tick.
    std::int32_t unsettled = -1;  ///< The last tick at which the agent was unsettled.
    std::int32_t last_tick = -1;
    bool shakes = false;
    JitterWatch jitter;
  };

  void note(const State& state, Row row);

  const Model* model_;
  std::vector<Record> records_;  ///< By agent.
  std::vector<double> closest_;  ///< By block.
  std::vector<Row> rows_;
};

}  // namespace sortie::scene
