#include "play_flags.hpp"

#include "formats/source/text.hpp"
#include "load/kinds/kind.hpp"

namespace sortie::cli {
namespace {

Vec2d field_value(const std::string& text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> sides = split(lower, 'x');
  if (sides.size() != 2) fail_usage("expected WIDTHxHEIGHT, not " + in_quotes(text));
  return {number_value(sides[0], 1e-3, 1e9), number_value(sides[1], 1e-3, 1e9)};
}

}  // namespace

void add_input_flags(Flags& flags, std::string& kind, std::vector<std::string>& sets) {
  flags.texts("--set", "PATH=VALUE", "Override a field before it is checked", sets);
  flags.text("--kind", "KIND", "What the file is, if it does not say", kind).choices = kind_names();
}

void add_play_flags(Flags& flags, PlayOptions& options) {
  flags.integer("--ticks", "The last tick (default: the file's, or 600)", options.ticks, 0,
                limits::kTicks);
  flags.integer("--seed", "Seed the random streams (default: the file's, or 0)", options.seed, 0,
                limits::kSeed);
  add_input_flags(flags, options.kind, options.sets);
  flags.integer("--threads", "Threads to use (default: all cores); never changes a result",
                options.threads, 1, limits::kThreads);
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

void add_output_flags(Flags& flags, RunOutputs& outputs) {
  flags.text("-o,--output", "FILE", "Write the trace here, not to standard output", outputs.path);
  flags.integer("--every", "Keep every Nth tick, and the last", outputs.trace.every, 1,
                limits::kTicks);
  flags.comma_list("--only", "ID,...", "Keep these ids; globs work", outputs.trace.only);
  flags.comma_list("--columns", "NAME,...",
                   "Exactly these columns, with extras such as speed, kind and slot_x",
                   outputs.trace.columns);
  flags.integer("--precision", "Decimals, 0 to 9 (default 4)", outputs.trace.precision, 0, 9);
  flags.toggle("--hash", "Print a hash of the whole run in place of the trace", outputs.hash);
  flags.toggle("--summary", "Print the run's figures as JSON in place of the trace",
               outputs.summary);
  flags.text("--plot", "FILE.png", "Also draw the paths", outputs.plot);
}

}  // namespace sortie::cli
