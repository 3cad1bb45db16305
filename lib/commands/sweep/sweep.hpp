#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/job.hpp"
#include "commands/playtest/trial.hpp"
#include "commands/sweep/variants.hpp"
#include "commands/test/shard.hpp"
#include "load/play_options.hpp"
#include "render/preview/modes/modes.hpp"

namespace sortie::suite {

struct SweepJob : Job {
  std::string input;
  std::string output = "-";
  PlayOptions play;
  std::vector<Axis> varied;
  std::optional<Axis> seeds;
  Shard shard;
  bool json = false;
  bool playtests = false;
  BotOptions bot;  ///< `bot.verse` narrows every column and the sheet, with or without the bot.
  std::string bot_flag;  ///< The last of the bot's flags that was given.
  std::string sheet;
  preview::PictureOptions picture{.bare = true};

  Outcome run(Context& context) const override;
};

}  // namespace sortie::suite
