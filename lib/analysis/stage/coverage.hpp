#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/stage/model.hpp"

// The runs that it takes to play every phase of a stage. A player who holds fire waits for each
// phase to time out, so a plain run can end, or lose its enemy, before the later phases begin.

namespace sortie::stage {

/// The steps of a verse or a phase. The first ends at tick `start + 1`, and the last at `end`.
struct VerseSpan {
  std::string id;
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::uint32_t phase = kNone;  ///< Index into `Model::phases`; `kNone` for a plain verse.
};

/// One way to play a model, by a player who holds fire.
struct PlannedRun {
  std::int64_t ticks = 0;
  std::int64_t max_phase_ticks = 0;  ///< A longer phase ends then, as if it had been beaten.
  /// How many of each enemy's first phases end after one tick, if damage can end them.
  std::int64_t skipped_phases = 0;
  std::vector<VerseSpan> verses;  ///< The verses and phases that this run answers for, by start.

  /// The phase that is running in the step that ends at `tick`, or else the latest verse.
  [[nodiscard]] const VerseSpan* verse_at(std::int64_t tick) const;
};

struct Coverage {
  std::vector<PlannedRun> runs;        ///< The whole stage, and then those that skip phases.
  std::vector<std::string> unreached;  ///< The ids of the phases that none of the runs plays.
};

/// With `may_run_on`, a run goes past the model's last tick until its phases are over. Without it,
/// the only run is the model as it is.
Coverage plan_coverage(const std::shared_ptr<const Model>& model, bool may_run_on);

/// A copy of `model` that plays as `run` says.
std::shared_ptr<Model> model_for(const Model& model, const PlannedRun& run);

/// The first tick after which the stage's own queue begins no more phases.
std::int64_t last_phase_event_tick(const Model& model);

/// The model's own verses, at the ticks to which its `wait` events put them off.
std::vector<Verse> verses_as_played(const std::shared_ptr<const Model>& model, bool holds_fire);

}  // namespace sortie::stage
