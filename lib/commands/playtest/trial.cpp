#include "commands/playtest/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "formats/files/platform.hpp"
#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "runtime/support/workers.hpp"

namespace sortie {
namespace {

/// What one tick of the bot counts for against `--max-work`.
constexpr std::int64_t kWorkOfABotTick = 1000;

std::shared_ptr<const stage::Model> open_for_bot(const Input& input, PlayOptions play,
                                                 const BotOptions& bot, Context& context) {
  play.hold_fire = !bot.shoots;
  const std::shared_ptr<stage::Model> model = open_with_player(input, play, bot.speeds, context);
  // A track in the file gives way to the bot, and the bot to one on the command line.
  if (play.player_track.empty()) model->player.track.reset();
  return model;
}

/// Another run's model. The file's warnings were given with the first.
std::shared_ptr<const stage::Model> open_with_seed(std::uint64_t seed, const Input& input,
                                                   PlayOptions play, const BotOptions& bot,
                                                   Context& context) {
  Diagnostics repeated;
  Context again{context.files, repeated, context.notes, context.progress};
  play.seed = seed;
  return open_for_bot(input, play, bot, again);
}

playtest::Rules rules_of(const BotOptions& bot, double tick_rate) {
  const playtest::Limits usual = limits_of(bot.skill, tick_rate);
  const playtest::Limits limits{
      bot.reaction.value_or(usual.reaction), bot.input_gap.value_or(usual.input_gap),
      bot.error.value_or(usual.error), bot.look_ahead.value_or(usual.look_ahead),
      bot.attention.value_or(usual.attention)};
  return {limits, bot.safe_ticks.value_or(std::llround(tick_rate))};
}

}  // namespace

Trial play_trial(const Input& input, const PlayOptions& play, const BotOptions& bot,
                 Context& context) try {
  if (bot.shoots && play.hold_fire) fail_usage("--shoot and --hold-fire cannot be given together");
  Trial trial{open_for_bot(input, play, bot, context)};
  trial.rules = rules_of(bot, trial.model->tick_rate);
  if (bot.runs * trial.model->ticks > play.max_work / kWorkOfABotTick) {
    fail_file(code::kLimit, input.source->name(),
              fmt::format("{} of {} are past the --max-work limit of {}", counted(bot.runs, "run"),
                          counted(trial.model->ticks, "tick"), with_commas(play.max_work)),
              "lower --runs or --ticks, or raise the limit");
  }
  Workers workers(platform::thread_count(play.threads));
  trial.runs.resize(bot.runs);
  std::atomic<std::int64_t> done = 0;
  // Models are opened on this thread, and only enough at a time to keep the others busy.
  const std::size_t batch = std::size_t{16} * workers.threads();
  for (std::size_t first = 0; first < trial.runs.size(); first += batch) {
    std::vector<std::shared_ptr<const stage::Model>> models;
    for (std::size_t run = first; run < std::min(first + batch, trial.runs.size()); ++run) {
      models.push_back(run == 0
                           ? trial.model
                           : open_with_seed(trial.model->seed + run, input, play, bot, context));
    }
    workers.for_each(models.size(), [&](std::size_t index) {
      trial.runs[first + index] = play_run(models[index], trial.rules);
      context.progress.update("runs", ++done, bot.runs);
    });
  }
  trial.scores = scores_of(*trial.model, trial.runs);
  return trial;
} catch (const Failure& failure) {
  throw Error(diagnose(failure, context.files));
}

std::vector<Vec2d> path_of_run(const Trial& trial, const playtest::Run& run, const Input& input,
                               const PlayOptions& play, const BotOptions& bot, Context& context) {
  std::vector<Vec2d> path;
  play_run(open_with_seed(run.seed, input, play, bot, context), trial.rules, &path);
  return path;
}

}  // namespace sortie
