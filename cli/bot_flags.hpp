#pragma once

#include "commands/playtest/trial.hpp"
#include "flags.hpp"

namespace sortie::cli {

inline constexpr std::int64_t kMaxRuns = 10'000;

void add_speed_flags(Flags& flags, PlayerSpeeds& speeds);

/// The flags that `playtest` and `sweep --playtest` share.
void add_bot_flags(Flags& flags, BotOptions& bot);

}  // namespace sortie::cli
