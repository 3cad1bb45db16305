#include "bot_flags.hpp"

namespace sortie::cli {

void add_speed_flags(Flags& flags, PlayerSpeeds& speeds) {
  flags.number("--speed", "PX", "The player's step in a tick (default: the stage's, or 4)",
               speeds.full, 0, 1e9);
  flags.number("--focus-speed", "PX", "The slow step (default: the stage's, or 2; at most --speed)",
               speeds.focus, 0, 1e9);
}

void add_bot_flags(Flags& flags, BotOptions& bot) {
  flags.choice("--skill", "SKILL", "The bot's limits (default average)", playtest::kSkillNames,
               [&bot](std::size_t index) { bot.skill = static_cast<playtest::Skill>(index); });
  flags.integer("--runs", "How many times the bot plays, each with the next seed (default 32)",
                bot.runs, 1, kMaxRuns);
  flags.toggle("--shoot", "The bot fires the player's guns, and lines up with enemies", bot.shoots);
  flags.integer("--reaction", "Ticks until the bot sees a thing (default: the skill's)",
                bot.reaction, 0, 600);
  flags.integer("--input-gap", "The least ticks between changes of input (default: the skill's)",
                bot.input_gap, 1, 600);
  flags.number("--error", "SHARE",
               "How far it misjudges a bullet's velocity and place (default: the skill's)",
               bot.error, 0, 1);
  flags.integer("--look-ahead", "Ticks that it plans for (default: half a second)", bot.look_ahead,
                1, 600);
  flags.integer("--attention", "The most bullets that it weighs at once (default: the skill's)",
                bot.attention, 1, 1000);
  flags.integer("--safe-ticks", "Ticks without harm after a hit (default: a second)",
                bot.safe_ticks, 0, 1'000'000);
  add_speed_flags(flags, bot.speeds);
}

}  // namespace sortie::cli
