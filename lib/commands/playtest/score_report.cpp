#include "commands/playtest/score_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/stage/names.hpp"
#include "commands/report/escape.hpp"
#include "formats/source/text.hpp"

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

}  // namespace

std::string culprit_name(const stage::Model& model, playtest::Culprit culprit) {
  if (culprit.gun != stage::kNone) return stage::gun_name(model, culprit.gun);
  if (culprit.enemy == stage::kNone) return "a body";
  return "the body of " + stage::enemy_name(model.enemies[culprit.enemy]);
}

std::string score_headline(const Trial& trial, const BotOptions& bot) {
  return fmt::format("{:.1f} hits a minute · {} · {}", trial.scores.whole.hits_per_minute,
                     skill_name(bot), counted(bot.runs, "run"));
}

std::string score_text(const Trial& trial, const BotOptions& bot) {
  const playtest::Scores& scores = trial.scores;
  std::string text = fmt::format(
      "{}\n{} in {} of {}, {}\n", rates_text(scores.whole), counted(scores.whole.hits, "hit"),
      counted(bot.runs, "run"), counted(trial.model->ticks, "tick"),
      trial.model->player.track ? "along the track" : fmt::format("at {} skill", skill_name(bot)));
  for (const auto& [verse, score] : scores.verses) {
    text +=
        fmt::format("  {}: {}\n", report::escape_line(stage::verse_name(verse)), rates_text(score));
  }
  const std::size_t shown = std::min(scores.culprits.size(), kCulpritsInText);
  if (shown > 0) text += "hit most by\n";
  for (const auto& [culprit, hits] : std::span(scores.culprits).first(shown)) {
    text += fmt::format("  {}: {} ({:.0f}%)\n",
                        report::escape_line(culprit_name(*trial.model, culprit)),
                        counted(hits, "hit"), 100 * share_of_hits(trial, hits));
  }
  return text;
}

Summary score_summary(const Trial& trial, const BotOptions& bot) {
  const stage::Model& model = *trial.model;
  const playtest::Limits& limits = trial.rules.limits;
  Summary summary;
  add_rates(summary.figures, trial.scores.whole);
  summary.figures.insert(summary.figures.end(), {{"hits", trial.scores.whole.hits},
                                                 {"ticks", model.ticks},
                                                 {"skill", std::string(skill_name(bot))},
                                                 {"reaction", limits.reaction},
                                                 {"inputGap", limits.input_gap},
                                                 {"error", limits.error},
                                                 {"lookAhead", limits.look_ahead},
                                                 {"attention", limits.attention},
                                                 {"safeTicks", trial.rules.safe_ticks}});
  FigureTable verses{"verses"};
  for (const auto& [verse, score] : trial.scores.verses) {
    verses.rows.push_back({{"id", verse.id}, {"name", verse.name}, {"hits", score.hits}});
    add_rates(verses.rows.back(), score);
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
  for (const playtest::Run& run : trial.runs) {
    runs.rows.push_back(
        {{"run", std::ssize(runs.rows) + 1},
         {"seed", static_cast<std::int64_t>(run.seed)},
         {"hits", std::ssize(run.hits)},
         {"touches", run.touches},
         {"firstHit", run.hits.empty() ? Figure::Value() : Figure::Value(run.hits.front().tick)}});
  }
  summary.tables = {verses, guns, bodies, runs};
  return summary;
}

Summary score_columns(const playtest::Scores& scores) {
  Summary summary{.tables = {{"verses"}}};
  add_rates(summary.figures, scores.whole);
  for (const auto& [verse, score] : scores.verses)
    add_rates(summary.tables[0].rows.emplace_back(1, Figure{"id", verse.id}), score);
  return summary;
}

}  // namespace sortie
