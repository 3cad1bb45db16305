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
  std::int64_t runs = 32;
};

/// All the runs of a playtest. Each takes the seed after the last one's.
struct Trial {
  std::shared_ptr<const stage::Model> model;  ///< The first run's.
  playtest::Rules rules;
  std::vector<playtest::Run> runs;
  playtest::Scores scores;
};

/// The same on any number of threads. Throws `Error` for a file that cannot be played.
Trial play_trial(const Input& input, const PlayOptions& play, const BotOptions& bot,
                 Context& context);

/// The player's place at each tick of one of its runs, which is played again.
std::vector<Vec2d> path_of_run(const Trial& trial, const playtest::Run& run, const Input& input,
                               const PlayOptions& play, const BotOptions& bot, Context& context);

}  // namespace sortie
