#pragma once

#include <optional>

#include "analysis/playtest/score.hpp"
#include "commands/dodge/player.hpp"
#include "commands/job.hpp"

namespace sortie {

/// The flags that say how the bot plays. A limit that is not set is the skill's.
struct BotOptions {
  playtest::Skill skill = playtest::Skill::average;
  std::optional<std::int64_t> reaction;
  std::optional<std::int64_t> input_gap;
  std::optional<double> error;
  std::optional<std::int64_t> look_ahead;
  std::optional<std::int64_t> attention;
  std::optional<std::int64_t> safe_ticks;
  PlayerSpeeds speeds;
  bool shoots = false;
  std::optional<std::string> verse;  ///< The only verse or phase that is scored.
  std::int64_t runs = 32;
};

/// All the runs of one difficulty. Each takes the seed after the last one's.
struct Trial {
  DifficultyPlan plan;
  PlayOptions play;  ///< Opens that difficulty.
  playtest::Rules rules;
  std::vector<playtest::Attempt> runs;  ///< The attempts at the plan's first run.
  playtest::Scores scores;
  /// The phases that only a run that skips those before them shows in full.
  std::vector<playtest::VerseScore> late_phases;

  [[nodiscard]] const stage::Model& model() const { return *plan.model; }
  /// The length of the longest run.
  [[nodiscard]] std::int64_t ticks() const;
  /// `scores.verses`, with the late phases in their places or after them.
  [[nodiscard]] std::vector<playtest::VerseScore> verses() const;
};

/// Plays each difficulty that `plan_difficulties` gives. The result is the same on any number of
/// threads. Throws `Error` for a file that cannot be played.
std::vector<Trial> play_trials(const Input& input, const PlayOptions& play, const BotOptions& bot,
                               Difficulties which, Context& context);

/// The player's place at each tick of one of a trial's runs, which is played again.
std::vector<Vec2d> path_of_run(const Trial& trial, const playtest::Attempt& run);

/// The first of the trials with the most hits a minute. There is at least one.
const Trial& hardest_trial(std::span<const Trial> trials);

}  // namespace sortie
