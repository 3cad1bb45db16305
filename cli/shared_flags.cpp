#include "shared_flags.hpp"

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/kinds/code_index.hpp"

namespace sortie::cli {
namespace {

Vec2d field_value(const std::string& text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2) fail_usage("expected WIDTHxHEIGHT, not " + in_quotes(text));
  return {number_value(sides[0], 1e-3, 1e9), number_value(sides[1], 1e-3, 1e9)};
}

}  // namespace

void add_warning_flags(Flags& flags, WarningRules& rules) {
  flags.toggle("--strict", "Exit 1 on any warning", rules.strict);
  flags.comma_list("--allow", "CODE", "Drop this warning", [&rules](const std::string& code) {
    require_warning_code(code);
    rules.allowed.insert(code);
  });
  flags.comma_list(
      "--deny", "CODE", "Make this warning an error",
      [&rules](const std::string& code) { rules.denied.emplace(code_named(code).name); });
}

void add_threads_flag(Flags& flags, int& threads) {
  flags.integer("--threads", "Threads to use (default: all cores); never changes a result", threads,
                1, limits::kThreads);
  flags.integer("-j,--jobs", "The same as --threads", threads, 1, limits::kThreads);
}

void add_json_flag(Flags& flags, bool& json) {
  flags.toggle("--json", "Print the result as one JSON object", json);
}

void add_format_flags(Flags& flags, std::span<const std::string_view> names,
                      const std::function<void(std::size_t)>& take) {
  const auto choose = [take,
                       chosen = std::make_shared<std::optional<std::size_t>>()](std::size_t index) {
    if (chosen->value_or(index) != index) fail_usage("--json and --format ask for two formats");
    take(chosen->emplace(index));
  };
  flags.choice("--format", "FORMAT", "How to print the result (default text)", names, choose);
  const auto json = static_cast<std::size_t>(std::ranges::find(names, "json") - names.begin());
  flags.add("--json", {}, "The same as --format json",
            [choose, json](const std::string&) { choose(json); });
}

void add_verse_flag(Flags& flags, std::string help, std::optional<std::string>& verse) {
  flags.add("--verse", "ID", std::move(help), [&verse](const std::string& id) { verse = id; });
}

void add_exclude_flag(Flags& flags, std::string help, std::vector<std::string>& globs) {
  flags.texts("--exclude", "GLOB", std::move(help), globs);
}

void add_scale_flag(Flags& flags, double& scale, bool* is_given) {
  Flag& flag =
      flags.number("--scale", "S", "Multiply each picture's size (default 1)", scale, 1e-3, 1e6);
  if (is_given == nullptr) return;
  flag.take = [take = flag.take, is_given](const std::string& text) {
    take(text);
    *is_given = true;
  };
}

void add_shard_flag(Flags& flags, suite::Shard& shard) {
  flags.add("--shard", "I/N", "Run only the Ith of N shares, counting from 1",
            [&shard](const std::string& text) {
              const std::vector<std::string_view> parts = split(text, '/');
              const std::int64_t index = parse_integer(parts.front()).value_or(0);
              const std::int64_t count = parse_integer(parts.back()).value_or(0);
              if (parts.size() != 2 || index < 1 || index > count) {
                fail_usage("expected I/N, with I from 1 to N, not " + in_quotes(text));
              }
              shard = {static_cast<std::uint64_t>(index), static_cast<std::uint64_t>(count)};
            });
}

void add_input_flags(Flags& flags, std::string& kind, std::vector<std::string>& sets,
                     KindFilter takes) {
  flags.texts("--set", "PATH=VALUE", "Override a field before it is checked", sets);
  std::vector<std::string_view> names;
  for (const Kind& each : kinds()) {
    if (takes(each)) names.push_back(each.name);
  }
  std::ranges::sort(names);
  flags.choice("--kind", "KIND", "What the file is, if it does not say", names,
               [&kind, names](std::size_t index) { kind = names[index]; });
}

void add_play_flags(Flags& flags, PlayOptions& options, KindFilter takes) {
  flags.integer("--ticks", "The last tick (default: the file's, or 600)", options.ticks, 0,
                limits::kTicks);
  flags.integer("--seed", "Seed the random streams (default: the file's, or 0)", options.seed, 0,
                limits::kSeed);
  add_input_flags(flags, options.kind, options.sets, takes);
  add_threads_flag(flags, options.threads);
  flags.integer("--max-work", "Refuse a run that needs more pair tests or steps than this",
                options.max_work, 1, INT64_MAX);
  const std::size_t first_bullet_flag = flags.all().size();
  flags.add("--gun", "ID", "Play one gun of a stage or a table, alone",
            [&options](const std::string& id) { options.gun = id; });
  flags.add("--field", "WxH", "The size of the field (default 384x448)",
            [&options](const std::string& text) { options.field = field_value(text); });
  flags.number("--margin", "PX", "How far outside the field a bullet lives (default 32)",
               options.margin, 0, 1e9);
  flags.point("--origin", "Where a gun played alone stands (default 192,96)", options.origin);
  flags.point("--player", "Where the player rests or starts (default 192,400)", options.player);
  flags.number("--player-radius", "PX", "The player's hitbox (default 2)", options.player_radius, 0,
               1e9);
  flags.text("--player-track", "CSV", "Move the player along tick,x,y rows", options.player_track)
      .reads_file = true;
  flags.toggle("--hold-fire", "The player of a stage does not shoot", options.hold_fire);
  flags.text("--difficulty", "NAME",
             "One of the file's difficulties (default: the first; all, for dodge and playtest)",
             options.difficulty);
  flags.number("--rank", "R", "BulletML's $rank (default 0.5)", options.rank, 0, 1);
  flags.note_given(first_bullet_flag, options.bullet_flag);
}

void add_tick_rate_flag(Flags& flags, PlayOptions& options) {
  flags.number("--tick-rate", "N", "The ticks a second of a saved trace (default 60)",
               options.tick_rate, 1e-3, 1e6);
}

void add_output_flags(Flags& flags, RunOutputs& outputs) {
  flags.text("-o,--output", "FILE", "Write the trace here, not to standard output", outputs.path);
  flags.integer("--every", "Keep every Nth tick, and the last", outputs.trace.every, 1,
                limits::kTicks);
  flags.comma_list("--only", "ID,...", "Keep these ids; globs work", outputs.trace.only);
  flags.comma_list("--columns", "NAME,...",
                   "Exactly these columns, with extras such as speed, kind or any value's name",
                   outputs.trace.columns);
  flags.integer("--precision", "Decimals, 0 to 9 (default 4)", outputs.trace.precision, 0, 9);
  flags.toggle("--hash", "Print a hash of the whole run in place of the trace", outputs.hash);
  flags.toggle("--summary", "Print the run's figures as JSON in place of the trace",
               outputs.summary);
  flags.toggle("--json", "The same as --summary", outputs.summary);
  flags.text("--events", "FILE", "Also write what happened: values, hits, signals and errors",
             outputs.events);
  flags.texts("--values", "GLOB", "Keep only these values in the events; NAME or ID:NAME",
              outputs.trace.values.kept);
  flags.texts("--ignore-values", "GLOB", "Leave these values out of the events",
              outputs.trace.values.ignored);
  flags
      .text("--expect", "RULES.json", "Hold the run to a scene file's rules, and exit 1 on a miss",
            outputs.expect)
      .reads_file = true;
  flags.text("--plot", "FILE.png", "Also draw the paths", outputs.plot);
}

void add_engine_flags(Flags& flags, std::string& engine, std::vector<std::string>& environment) {
  flags.text("--engine", "PATH",
             "The Godot to run (default: $SORTIE_GODOT, then godot, godot4, godot3-server)",
             engine);
  flags.texts("--env", "NAME", "Pass this variable on to the game; NAME=VALUE sets it",
              environment);
}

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
