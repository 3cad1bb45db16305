#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/stage/coverage.hpp"
#include "load/kinds/models.hpp"

// What the commands that move the player themselves share: `dodge` and `playtest`.

namespace sortie {

/// Pixels a tick. A speed that is set replaces the file's.
struct PlayerSpeeds {
  std::optional<double> full;
  std::optional<double> focus;
};

/// As `open_stage_model`, but also throws `Error` if the player starts outside the field.
std::shared_ptr<stage::Model> open_with_player(const Input& input, const PlayOptions& options,
                                               const PlayerSpeeds& speeds, Context& context);

/// Calls `open` with a context for opening a file once more. Its warnings were given the first
/// time, so only errors get through.
template <class Open>
auto again_without_warnings(Context& context, Open open) {
  Diagnostics repeated;
  Context quiet{context.files, repeated, context.notes, context.progress};
  try {
    return open(quiet);
  } catch (const InvalidInput&) {
    for (Diagnostic& each : repeated.sorted()) {
      if (each.severity == Severity::error) context.diagnostics.add(std::move(each));
    }
    throw;
  }
}

/// The runs that check one difficulty of a file.
struct DifficultyPlan {
  std::string name;  ///< Empty if the file has no difficulties, or for a table's plain columns.
  std::shared_ptr<const stage::Model> model;
  stage::Coverage coverage;
};

/// Which difficulties are checked when `--difficulty` names none.
enum class Difficulties : std::uint8_t { all, first };

/// Plans the runs of each difficulty. With `verse`, each plan keeps the one run
/// that shows most of that verse or phase, and a difficulty that lacks it is left out. Throws
/// `Error` if they all lack it.
std::vector<DifficultyPlan> plan_difficulties(const Input& input, const PlayOptions& options,
                                              const PlayerSpeeds& speeds,
                                              const std::optional<std::string>& verse,
                                              Difficulties which, Context& context);

/// A difficulty's name for a list of them, where a table's plain columns need one too.
std::string difficulty_label(const std::string& name);

/// " on hard", or nothing for a difficulty with no name.
std::string on_difficulty(const std::string& name);

/// What a check took in and left out, for the end of its report.
struct CoverageReport {
  std::vector<std::string> difficulties;
  std::vector<std::string> phases;
  std::vector<std::string> unplayed;  ///< Phases, each with its difficulty if it has one.
  bool is_cut_by_flag = false;        ///< `--ticks` ended the runs.

  void add_phase(const std::string& id);
  /// Up to two lines. None for a file with no difficulties and no phases.
  [[nodiscard]] std::string text() const;
};

/// The flags that a path of `ticks` ticks needs when it is replayed, beyond those that were given.
std::string replay_flags(const DifficultyPlan& plan, std::int64_t ticks, bool holds_fire);

/// A line that says why a replay will differ, if `run` ends a phase before its time. Else nothing.
std::string replay_caveat(const DifficultyPlan& plan, const stage::PlannedRun& run);

/// `tick,x,y`, with every digit that it takes to read the same numbers back.
std::string track_csv(std::span<const Vec2d> path);

}  // namespace sortie
