#include "commands/playtest/playtest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "commands/playtest/score_report.hpp"
#include "commands/png_name.hpp"
#include "formats/files/file_streams.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "load/stage/codes.hpp"
#include "render/preview/plots/hits_plot.hpp"
#include "trace/stage/looks.hpp"

namespace sortie {
namespace {

void check_playtest_flags(const PlaytestJob& job) {
  if (job.track == "-" || job.plot == "-")
    fail_usage("the figures go to standard output", "give --track and --plot a file's name");
  require_png_name("--plot", job.plot);
  if (job.track_run && job.track.empty()) fail_usage("--run says which run --track saves");
  if (job.track_run > job.bot.runs) {
    fail_usage(fmt::format("there is no run {} of {}", *job.track_run, job.bot.runs),
               "raise --runs");
  }
}

std::optional<std::uint32_t> look_of(playtest::Culprit culprit, const stage::Model& model,
                                     const stage::LookTable& looks) {
  if (culprit.gun != stage::kNone) return looks.of_bullet(culprit.gun, false);
  if (culprit.enemy == stage::kNone) return std::nullopt;
  const auto entry = std::ranges::find(model.entries, culprit.enemy, &stage::Entry::enemy);
  return looks.of_entry[entry - model.entries.begin()];
}

std::string draw_hits(const Trial& trial, const BotOptions& bot) {
  const stage::LookTable looks(trial.model(), {});
  preview::HitRecord record{.runs = std::ssize(trial.runs),
                            .ticks = trial.ticks(),
                            .start = trial.model().player.start,
                            .detail = score_headline(trial, bot)};
  std::map<playtest::Culprit, std::size_t> ranks;
  for (const auto& [culprit, hits] : trial.scores.culprits) {
    ranks.emplace(culprit, ranks.size());
    record.culprits.push_back(
        {culprit_name(trial.model(), culprit), hits, look_of(culprit, trial.model(), looks)});
  }
  for (const playtest::Attempt& run : trial.runs) {
    for (const playtest::Hit& hit : run.hits)
      record.hits.push_back({hit.tick, hit.place, ranks[hit.culprit]});
  }
  for (const playtest::VerseScore& each : trial.scores.verses)
    record.verses.push_back({each.verse, each.score.hits_per_minute, each.end});
  return canvas::encode_png(preview::hits_plot(looks.info, record));
}

/// Reports the hardest of a trial's whole run and its phases, if that is past the limit.
bool is_too_hard(const Trial& trial, double limit, const Input& file, Diagnostics& diagnostics) {
  double rate = trial.scores.whole.hits_per_minute;
  std::string where;
  for (const playtest::VerseScore& each : trial.verses()) {
    if (!each.is_phase || each.score.hits_per_minute <= rate) continue;
    rate = each.score.hits_per_minute;
    where = " in phase " + in_quotes(each.verse.id);
  }
  if (rate <= limit) return false;
  diagnostics.add(diagnose_file(
      code::kTooHard, file.source->name(), 0,
      fmt::format("the bot takes {} hits a minute{}{}, and --max-hits-per-minute is {}",
                  figure_digits(rate), where, on_difficulty(trial.plan.name), limit)));
  return true;
}

}  // namespace

Outcome PlaytestJob::run(Context& context) const {
  check_playtest_flags(*this);
  const Input file = read_input(input, play.kind, play.sets, context);
  // Opened first, so that a bad path fails before the runs and not after them.
  auto track_file = track.empty() ? nullptr : context.files.create(track);
  auto plot_file = plot.empty() ? nullptr : context.files.create(plot);
  const std::vector<Trial> trials = play_trials(file, play, bot, Difficulties::all, context);
  const Trial& trial = hardest_trial(trials);

  if (plot_file) plot_file->write(draw_hits(trial, bot));
  if (track_file) {
    const auto saved = track_run ? trial.runs.begin() + *track_run - 1
                                 : std::ranges::max_element(trial.runs, {}, [](const auto& each) {
                                     return each.hits.size();
                                   });
    track_file->write(track_csv(path_of_run(trial, *saved)));
    context.notes.write(
        fmt::format("the track is run {}, with {}: replay it with --player-track and --seed {}{}\n",
                    saved - trial.runs.begin() + 1, counted(std::ssize(saved->hits), "hit"),
                    saved->seed, replay_flags(trial.plan, saved->ticks, !bot.shoots)));
    context.notes.write(replay_caveat(trial.plan, trial.plan.coverage.runs.front()));
  }
  commit_together(std::array{std::move(track_file), std::move(plot_file)});
  context.files.standard_output().write(json ? summary_json(score_summary(trials, bot))
                                             : score_text(trials, bot));

  Outcome outcome = Outcome::yes;
  for (const Trial& each : trials) {
    if (max_hits_per_minute && is_too_hard(each, *max_hits_per_minute, file, context.diagnostics))
      outcome = Outcome::no;
  }
  return outcome;
}

}  // namespace sortie
