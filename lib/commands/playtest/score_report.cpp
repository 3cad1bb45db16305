#include "commands/playtest/score_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"
#include "trace/stage/names.hpp"

namespace sortie {
namespace {

using playtest::Score;

constexpr std::size_t kCulpritsInText = 5;

std::string_view skill_name(const BotOptions& bot) {
  return playtest::kSkillNames[static_cast<std::size_t>(bot.skill)];
}

void add_rates(std::vector<Figure>& figures, const Score& score) {
  const auto end = [&](double playtest::Interval::*which) {
    return score.interval ? Figure::Value(*score.interval.*which) : Figure::Value();
  };
  figures.insert(figures.end(), {{"hitsPerMinute", score.hits_per_minute},
                                 {"hitsPerMinuteLow", end(&playtest::Interval::low)},
                                 {"hitsPerMinuteHigh", end(&playtest::Interval::high)},
                                 {"clearRate", score.clear_rate}});
}

std::string rates_text(const Score& score) {
  const std::string interval =
      score.interval
          ? fmt::format(" (95%: {:.2f} to {:.2f})", score.interval->low, score.interval->high)
          : "";
  return fmt::format("hitsPerMinute {:.2f}{}, clearRate {:.2f}", score.hits_per_minute, interval,
                     score.clear_rate);
}

double share_of_hits(const Trial& trial, std::int64_t hits) {
  return static_cast<double>(hits) / static_cast<double>(trial.scores.whole.hits);
}

/// The phases that the bot played no tick of. One that shoots can destroy an enemy before them.
std::vector<std::string> unplayed_phases(const Trial& trial, const BotOptions& bot) {
  const std::vector<playtest::VerseScore> played = trial.verses();
  std::vector<std::string> ids;
  for (const stage::Phase& phase : trial.model().phases) {
    const auto is_it = [&](const auto& each) { return each.is_phase && each.verse.id == phase.id; };
    if (bot.verse.value_or(phase.id) == phase.id && std::ranges::none_of(played, is_it))
      ids.push_back(phase.id);
  }
  return ids;
}

std::string coverage_text(std::span<const Trial> trials, const BotOptions& bot) {
  CoverageReport report{.is_cut_by_flag = trials.front().play.ticks.has_value()};
  for (const Trial& trial : trials) {
    report.difficulties.push_back(trial.plan.name);
    for (const playtest::VerseScore& each : trial.verses()) {
      if (each.is_phase) report.add_phase(each.verse.id);
    }
    for (const std::string& id : unplayed_phases(trial, bot))
      report.unplayed.push_back(in_quotes(id) + on_difficulty(trial.plan.name));
  }
  return report.text();
}

Figure::Value difficulty_value(const Trial& trial) {
  return trial.plan.name.empty() ? Figure::Value() : Figure::Value(trial.plan.name);
}

/// The tables that span all the difficulties.
void add_coverage_tables(Summary& summary, std::span<const Trial> trials, const BotOptions& bot) {
  FigureTable difficulties{"difficulties"};
  FigureTable phases{"phases"};
  FigureTable unplayed{"unplayedPhases"};
  for (const Trial& trial : trials) {
    const Figure difficulty{"difficulty", difficulty_value(trial)};
    difficulties.rows.push_back({difficulty, {"hits", trial.scores.whole.hits}});
    add_rates(difficulties.rows.back(), trial.scores.whole);
    for (const playtest::VerseScore& each : trial.verses()) {
      if (!each.is_phase) continue;
      phases.rows.push_back({{"id", each.verse.id}, difficulty, {"hits", each.score.hits}});
      add_rates(phases.rows.back(), each.score);
    }
    for (const std::string& id : unplayed_phases(trial, bot))
      unplayed.rows.push_back({{"id", id}, difficulty});
  }
  summary.tables.insert(summary.tables.end(), {difficulties, phases, unplayed});
}

}  // namespace

std::string culprit_name(const stage::Model& model, playtest::Culprit culprit) {
  if (culprit.gun != stage::kNone) return stage::gun_name(model, culprit.gun);
  if (culprit.enemy == stage::kNone) return "a body";
  return "the body of " + stage::enemy_name(model.enemies[culprit.enemy]);
}

std::string score_headline(const Trial& trial, const BotOptions& bot) {
  return fmt::format("{:.1f} hits a minute{} · {} · {}", trial.scores.whole.hits_per_minute,
                     on_difficulty(trial.plan.name), skill_name(bot), counted(bot.runs, "run"));
}

std::string score_text(std::span<const Trial> trials, const BotOptions& bot) {
  const Trial& trial = hardest_trial(trials);
  const playtest::Scores& scores = trial.scores;
  const std::int64_t ticks =
      std::ranges::max(trial.runs, {}, &playtest::Attempt::scored_ticks).scored_ticks;
  std::string text = fmt::format(
      "{}{}\n{} in {} of {}, {}\n", rates_text(scores.whole),
      trial.plan.name.empty() ? "" : "," + on_difficulty(trial.plan.name),
      counted(scores.whole.hits, "hit"), counted(bot.runs, "run"), counted(ticks, "tick"),
      trial.play.player_track.empty() ? fmt::format("at {} skill", skill_name(bot))
                                      : "along the track");
  for (const playtest::VerseScore& each : trial.verses()) {
    text += fmt::format("  {}: {}\n", report::escape_line(stage::verse_name(each.verse)),
                        rates_text(each.score));
  }
  const std::size_t shown = std::min(scores.culprits.size(), kCulpritsInText);
  if (shown > 0) text += "hit most by\n";
  for (const auto& [culprit, hits] : std::span(scores.culprits).first(shown)) {
    text += fmt::format("  {}: {} ({:.0f}%)\n",
                        report::escape_line(culprit_name(trial.model(), culprit)),
                        counted(hits, "hit"), 100 * share_of_hits(trial, hits));
  }
  if (trials.size() > 1) text += "by difficulty\n";
  for (const Trial& each : trials.first(trials.size() > 1 ? trials.size() : 0)) {
    text +=
        fmt::format("  {}: {}\n", difficulty_label(each.plan.name), rates_text(each.scores.whole));
  }
  return text + coverage_text(trials, bot);
}

Summary score_summary(std::span<const Trial> trials, const BotOptions& bot) {
  const Trial& trial = hardest_trial(trials);
  const stage::Model& model = trial.model();
  const playtest::Limits& limits = trial.rules.limits;
  Summary summary;
  add_rates(summary.figures, trial.scores.whole);
  summary.figures.insert(summary.figures.end(), {{"hits", trial.scores.whole.hits},
                                                 {"ticks", trial.ticks()},
                                                 {"difficulty", difficulty_value(trial)},
                                                 {"skill", std::string(skill_name(bot))},
                                                 {"reaction", limits.reaction},
                                                 {"inputGap", limits.input_gap},
                                                 {"error", limits.error},
                                                 {"lookAhead", limits.look_ahead},
                                                 {"attention", limits.attention},
                                                 {"safeTicks", trial.rules.safe_ticks}});
  FigureTable verses{"verses"};
  for (const playtest::VerseScore& each : trial.verses()) {
    verses.rows.push_back(
        {{"id", each.verse.id}, {"name", each.verse.name}, {"hits", each.score.hits}});
    add_rates(verses.rows.back(), each.score);
  }
  FigureTable guns{"guns"};
  FigureTable bodies{"bodies"};
  for (const auto& [culprit, hits] : trial.scores.culprits) {
    const auto add = [&, count = hits](FigureTable& table, const auto& thing) {
      table.rows.push_back({{"id", thing.id},
                            {"name", thing.name},
                            {"hits", count},
                            {"share", share_of_hits(trial, count)}});
    };
    if (culprit.gun != stage::kNone) add(guns, model.guns[culprit.gun]);
    if (culprit.enemy != stage::kNone) add(bodies, model.enemies[culprit.enemy]);
  }
  FigureTable runs{"runs"};
  for (const playtest::Attempt& run : trial.runs) {
    runs.rows.push_back(
        {{"run", std::ssize(runs.rows) + 1},
         {"seed", static_cast<std::int64_t>(run.seed)},
         {"hits", std::ssize(run.hits)},
         {"touches", run.touches},
         {"firstHit", run.hits.empty() ? Figure::Value() : Figure::Value(run.hits.front().tick)}});
  }
  summary.tables = {verses, guns, bodies, runs};
  add_coverage_tables(summary, trials, bot);
  return summary;
}

Summary score_columns(const Trial& trial) {
  Summary summary{.tables = {{"verses"}}};
  add_rates(summary.figures, trial.scores.whole);
  for (const playtest::VerseScore& each : trial.verses())
    add_rates(summary.tables[0].rows.emplace_back(1, Figure{"id", each.verse.id}), each.score);
  return summary;
}

}  // namespace sortie
