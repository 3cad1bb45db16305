#pragma once

#include <optional>
#include <vector>

#include "analysis/scene/coverage.hpp"
#include "analysis/scene/motion_faults.hpp"
#include "formats/files/files.hpp"
#include "formats/source/diagnostics.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/scene/neighbours/nearest.hpp"

namespace sortie::scene {

/// Holds a run to one expectation.
class Judge {
 public:
  Judge(const Model& model, const Expectation& expectation)
      : model_(&model),
        expectation_(&expectation),
        goals_(model, expectation.has_target
                          ? std::optional(Goal{expectation.target, expectation.max})
                          : std::nullopt),
        coverage_(model, expectation) {}

  [[nodiscard]] Place place() const { return expectation_->place; }
  /// Lists the rows that are to be checked at this tick.
  void choose_rows(const State& state, std::vector<Row>& rows) const;
  /// Call at every tick, from 0, with those rows. Returns the number of pairs that it tested.
  std::int64_t watch(const State& state, std::span<const Row> rows, NearestFinder& finder,
                     Workers* workers);
  void report(const Files& files, Diagnostics& diagnostics, bool is_validating) const;

 private:
  /// What is wrong with one agent now; empty if nothing is.
  std::string fault_of(const State& state, Row row);
  std::string speed_fault_of(const State& state, Row row);
  std::string crossing_of(const State& state, Row row);
  [[nodiscard]] std::string unreached() const;

  std::int64_t look_for_overlap(const State& state, std::span<const Row> rows);
  void miss(const State& state, Row row, const std::string& fault);

  /// What a check of `reaches` or `never_crosses_walls` remembers of one agent.
  struct Record {
    double nearest = -1;  ///< Negative until the agent is seen.
    std::int32_t nearest_tick = 0;
    std::int32_t last_tick = -2;
    Vec2 last_position{kUnlimited, 0};
    bool is_clear = false;  ///< That position is known to be neither in a wall nor on its edge.
  };
  /// An agent's entry in a list that has one for each agent of the expectation's ranges, in order.
  template <class Entry>
  Entry& entry_of(std::vector<Entry>& entries, AgentId agent);

  const Model* model_;
  const Expectation* expectation_;
  Goals goals_;
  Coverage coverage_;
  bool has_checked_ = false;
  std::string miss_;
  std::vector<Record> records_;
  std::vector<JitterWatch> jitter_;
  std::vector<StuckWatch> stuck_;
  std::vector<MoveWatch> moves_;
  AgentGrid grid_;
  std::vector<std::size_t> first_record_;  ///< By range.
};

/// Throws `Error` if the expectations would have to remember too many agents between them.
void refuse_too_many_records(const Model& model, const Files& files);

}  // namespace sortie::scene
