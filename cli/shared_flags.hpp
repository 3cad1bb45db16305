#pragma once

#include "commands/playtest/trial.hpp"
#include "commands/sim/sim.hpp"
#include "commands/test/shard.hpp"
#include "flags.hpp"
#include "load/kinds/kind.hpp"

// The flags that several commands take. Each is declared here once, so that its names and its range
// are the same everywhere.

namespace sortie::cli {

inline constexpr std::int64_t kMaxRuns = 10'000;

/// Whether a command takes a kind of file, and so offers it for `--kind`.
using KindFilter = bool (*)(const Kind&);
inline bool is_any_kind(const Kind& /*kind*/) { return true; }
inline bool is_playable(const Kind& kind) { return kind.plays != Kind::Plays::nothing; }
inline bool has_bullets(const Kind& kind) { return kind.plays == Kind::Plays::bullets; }

/// `--strict`, `--allow` and `--deny`. The parser adds these to every command that can warn.
void add_warning_flags(Flags& flags, WarningRules& rules);

/// `--threads`, with `-j` and `--jobs` as its other names.
void add_threads_flag(Flags& flags, int& threads);

void add_json_flag(Flags& flags, bool& json);

/// `--format`, and `--json` as short for `--format json`. `take` gets an index into `names`.
void add_format_flags(Flags& flags, std::span<const std::string_view> names,
                      const std::function<void(std::size_t)>& take);

void add_verse_flag(Flags& flags, std::string help, std::optional<std::string>& verse);
void add_exclude_flag(Flags& flags, std::string help, std::vector<std::string>& globs);
/// Sets `*is_given`, if that is not null, when the flag is used.
void add_scale_flag(Flags& flags, double& scale, bool* is_given = nullptr);
void add_shard_flag(Flags& flags, suite::Shard& shard);

/// `--kind` and `--set`.
void add_input_flags(Flags& flags, std::string& kind, std::vector<std::string>& sets,
                     KindFilter takes = is_any_kind);

/// The flags of every command that plays a file.
void add_play_flags(Flags& flags, PlayOptions& options, KindFilter takes = is_playable);

/// For the commands that take a saved trace.
void add_tick_rate_flag(Flags& flags, PlayOptions& options);

/// `-o`, and the flags that say what a run gives: which rows and columns, or a hash or a summary.
void add_output_flags(Flags& flags, RunOutputs& outputs);

/// `--engine` and `--env`.
void add_engine_flags(Flags& flags, std::string& engine, std::vector<std::string>& environment);

void add_speed_flags(Flags& flags, PlayerSpeeds& speeds);

/// The flags that `playtest` and `sweep --playtest` share.
void add_bot_flags(Flags& flags, BotOptions& bot);

}  // namespace sortie::cli
