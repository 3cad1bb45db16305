#include "commands/playtest/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "os/platform.hpp"
#include "runtime/scene/model.hpp"
#include "runtime/support/workers.hpp"

namespace sortie {
namespace {

/// What one tick of the bot counts for against `--max-work`.
constexpr std::int64_t kWorkOfABotTick = 1000;

/// The model that one seed of a planned run plays.
std::shared_ptr<const stage::Model> model_for_bot(const Trial& trial, const stage::PlannedRun& run,
                                                  std::uint64_t seed) {
  const std::shared_ptr<stage::Model> model = model_for(trial.model(), run);
  model->seed = seed;
  if (model->squadrons) {
    auto agents = std::make_shared<scene::Model>(*model->squadrons->agents);
    agents->seed = seed;
    model->squadrons->agents = std::move(agents);
  }
  // A track in the file gives way to the bot, and the bot to one on the command line.
  if (trial.play.player_track.empty()) model->player.track.reset();
  return model;
}

playtest::Rules rules_of(const BotOptions& bot, double tick_rate) {
  const playtest::Limits usual = limits_of(bot.skill, tick_rate);
  const playtest::Limits limits{
      bot.reaction.value_or(usual.reaction), bot.input_gap.value_or(usual.input_gap),
      bot.error.value_or(usual.error), bot.look_ahead.value_or(usual.look_ahead),
      bot.attention.value_or(usual.attention)};
  return {limits, bot.safe_ticks.value_or(std::llround(tick_rate))};
}

/// As in `Stretch::verse`. The model has the verse or phase.
std::size_t verse_index(const stage::Model& model, const std::string& id) {
  const auto verse = std::ranges::find(model.verses, id, &Verse::id);
  if (verse != model.verses.end()) return verse - model.verses.begin();
  return model.verses.size() +
         (std::ranges::find(model.phases, id, &stage::Phase::id) - model.phases.begin());
}

std::vector<playtest::Attempt> play_seeds(const Trial& trial, const stage::PlannedRun& planned,
                                          const Input& input, const BotOptions& bot,
                                          Workers& workers, Context& context) {
  if (bot.runs * planned.ticks > trial.play.max_work / kWorkOfABotTick) {
    fail_file(code::kLimit, input.source->name(),
              fmt::format("{} of {} are past the --max-work limit of {}", counted(bot.runs, "run"),
                          counted(planned.ticks, "tick"), with_commas(trial.play.max_work)),
              "lower --runs or --ticks, or raise the limit");
  }
  std::vector<playtest::Attempt> runs(bot.runs);
  const std::string label = "runs" + on_difficulty(trial.plan.name);
  std::atomic<std::int64_t> done = 0;
  workers.for_each(runs.size(), [&](std::size_t run) {
    runs[run] = play_attempt(model_for_bot(trial, planned, trial.model().seed + run), trial.rules);
    context.progress.update(label, ++done, bot.runs);
  });
  return runs;
}

}  // namespace

std::int64_t Trial::ticks() const {
  return std::ranges::max(runs, {}, &playtest::Attempt::ticks).ticks;
}

std::vector<playtest::VerseScore> Trial::verses() const {
  std::vector<playtest::VerseScore> all = scores.verses;
  for (const playtest::VerseScore& late : late_phases) {
    const auto cut = std::ranges::find_if(
        all, [&](const auto& each) { return each.is_phase && each.verse.id == late.verse.id; });
    (cut == all.end() ? all.emplace_back() : *cut) = late;
  }
  return all;
}

std::vector<Trial> play_trials(const Input& input, const PlayOptions& play, const BotOptions& bot,
                               Difficulties which, Context& context) try {
  if (bot.shoots && play.hold_fire) fail_usage("--shoot and --hold-fire cannot be given together");
  PlayOptions options = play;
  options.hold_fire = !bot.shoots;
  Workers workers(os::thread_count(play.threads));
  std::vector<Trial> trials;
  for (DifficultyPlan& plan :
       plan_difficulties(input, options, bot.speeds, bot.verse, which, context)) {
    options.difficulty = plan.name;
    Trial& trial = trials.emplace_back(Trial{std::move(plan), options});
    const stage::Model& model = trial.model();
    trial.rules = rules_of(bot, model.tick_rate);
    trial.rules.min_ticks = model.ticks;
    if (bot.verse) trial.rules.verse = verse_index(model, *bot.verse);
    const std::span<const stage::PlannedRun> planned = trial.plan.coverage.runs;
    trial.runs = play_seeds(trial, planned.front(), input, bot, workers, context);
    trial.scores = scores_of(model, trial.runs);
    for (const stage::PlannedRun& late : planned.subspan(1)) {
      const std::vector<playtest::Attempt> runs =
          play_seeds(trial, late, input, bot, workers, context);
      for (const playtest::VerseScore& each : scores_of(model, runs).verses) {
        if (each.is_phase && std::ranges::count(late.verses, each.verse.id, &stage::VerseSpan::id))
          trial.late_phases.push_back(each);
      }
    }
  }
  return trials;
} catch (const Failure& failure) {
  throw Error(diagnose(failure, context.files));
}

std::vector<Vec2d> path_of_run(const Trial& trial, const playtest::Attempt& run) {
  std::vector<Vec2d> path;
  play_attempt(model_for_bot(trial, trial.plan.coverage.runs.front(), run.seed), trial.rules,
               &path);
  return path;
}

const Trial& hardest_trial(std::span<const Trial> trials) {
  return *std::ranges::max_element(
      trials, {}, [](const Trial& trial) { return trial.scores.whole.hits_per_minute; });
}

}  // namespace sortie
