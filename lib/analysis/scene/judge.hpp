#pragma once

#include <optional>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "runtime/agents/model.hpp"
#include "runtime/spatial/nearest.hpp"

namespace sortie::scene {

/// Holds a run to one expectation.
class Judge {
 public:
  Judge(const Model& model, const Expectation& expectation)
      : model_(&model), expectation_(&expectation) {}

  /// Call at every tick, from 0.
  void watch(const State& state, NearestFinder& finder, Workers* workers);
  void report(Diagnostics& diagnostics) const;

 private:
  /// What is wrong with one agent now; empty if nothing is.
  std::string fault_of(const State& state, Row row);
  std::string crossing_of(const State& state, Row row);
  [[nodiscard]] std::string unreached() const;

  /// For `reaches`.
  struct Approach {
    double distance = -1;  ///< Negative until the agent is seen.
    std::int64_t tick = 0;
  };

  const Model* model_;
  const Expectation* expectation_;
  bool has_checked_ = false;
  std::string miss_;
  std::vector<Approach> approaches_;  ///< By agent.
  std::vector<Vec2> last_positions_;  ///< By agent.
};

}  // namespace sortie::scene
