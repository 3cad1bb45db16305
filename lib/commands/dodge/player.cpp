#include "commands/dodge/player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/dodge/moves.hpp"
#include "formats/source/escape.hpp"
#include "formats/source/text.hpp"

namespace sortie {
namespace {

/// False if no run plays the verse.
bool keep_run_of_verse(stage::Coverage& coverage, const std::string& id) {
  // A later run is planned only for the phases of which it shows more.
  const auto last = std::find_if(coverage.runs.rbegin(), coverage.runs.rend(), [&](auto& run) {
    return std::ranges::count(run.verses, id, &stage::VerseSpan::id) > 0;
  });
  if (last == coverage.runs.rend()) return false;
  coverage = {{*last}};
  return true;
}

[[noreturn]] void fail_verse(const std::string& id, std::span<const DifficultyPlan> plans,
                             const PlayOptions& options) {
  std::vector<std::string> ids;
  const auto offer = [&](const std::string& known) {
    if (std::ranges::count(ids, known) == 0) ids.push_back(known);
  };
  for (const DifficultyPlan& plan : plans) {
    for (const Verse& verse : plan.model->verses) offer(verse.id);
    for (const stage::Phase& phase : plan.model->phases) offer(phase.id);
  }
  const stage::Model& model = *plans.front().model;
  const auto verse = std::ranges::find(model.verses, id, &Verse::id);
  if (verse != model.verses.end()) {
    fail_usage(fmt::format("verse {} starts at tick {}, and the run ends at {}", in_quotes(id),
                           verse->tick, model.ticks),
               "play for longer with --ticks");
  }
  if (std::ranges::count(ids, id) > 0) {
    fail_usage(fmt::format("no run reaches phase {}", in_quotes(id)),
               options.ticks ? "leave out --ticks" : "its enemy has gone by then");
  }
  fail_usage(
      fmt::format("{} has no verse {}", model.title, in_quotes(id)),
      ids.empty() ? "a verse event in a stage's queue starts one" : suggestion(id, ids, "verses"));
}

}  // namespace

std::shared_ptr<stage::Model> open_with_player(const Input& input, const PlayOptions& options,
                                               const PlayerSpeeds& speeds, Context& context) {
  auto model = std::make_shared<stage::Model>(*open_stage_model(input, options, context));
  stage::Player& player = model->player;
  player.speed = speeds.full.value_or(player.speed);
  player.focus_speed = speeds.focus.value_or(std::min(player.focus_speed, player.speed));
  if (const stage::Field& field = model->field;
      dodge::clamped(player.start, field) != player.start) {
    fail_file(code::kUsage, input.source->name(),
              fmt::format("the player starts at ({}, {}), outside the field", player.start.x,
                          player.start.y),
              fmt::format("give --player X,Y between {},{} and {},{}", field.min.x, field.min.y,
                          field.max().x, field.max().y));
  }
  return model;
}

std::vector<DifficultyPlan> plan_difficulties(const Input& input, const PlayOptions& options,
                                              const PlayerSpeeds& speeds,
                                              const std::optional<std::string>& verse,
                                              Difficulties which, Context& context) {
  std::vector<DifficultyPlan> plans{
      {options.difficulty, open_with_player(input, options, speeds, context)}};
  const std::vector<std::string>& names = plans.front().model->difficulties;
  const bool checks_all = options.difficulty.empty() && which == Difficulties::all;
  if (options.difficulty.empty() && !names.empty()) plans.front().name = names.front();
  for (std::size_t index = 1; checks_all && index < names.size(); ++index) {
    PlayOptions chosen = options;
    chosen.difficulty = names[index];
    plans.push_back({names[index], again_without_warnings(context, [&](Context& quiet) {
                       return open_with_player(input, chosen, speeds, quiet);
                     })});
  }
  std::vector<DifficultyPlan> kept;
  for (DifficultyPlan& plan : plans) {
    plan.coverage = stage::plan_coverage(plan.model, !options.ticks);
    if (!verse || keep_run_of_verse(plan.coverage, *verse)) kept.push_back(plan);
  }
  if (kept.empty()) fail_verse(*verse, plans, options);
  return kept;
}

std::string difficulty_label(const std::string& name) {
  return name.empty() ? "default" : report::escape_line(name);
}

std::string on_difficulty(const std::string& name) {
  return name.empty() ? "" : " on " + report::escape_line(name);
}

void CoverageReport::add_phase(const std::string& id) {
  if (std::ranges::count(phases, id) == 0) phases.push_back(id);
}

std::string CoverageReport::text() const {
  std::vector<std::string> parts;
  std::vector<std::string> names;
  for (const std::string& name : difficulties) names.push_back(difficulty_label(name));
  if (names.size() > 1 || !difficulties.front().empty())
    parts.push_back((names.size() > 1 ? "difficulties " : "difficulty ") + listed(names));
  names.clear();
  for (const std::string& id : phases) names.push_back(in_quotes(id));
  if (!names.empty()) parts.push_back((names.size() > 1 ? "phases " : "phase ") + listed(names));
  std::string lines;
  if (!parts.empty()) lines = fmt::format("covered {}\n", fmt::join(parts, "; "));
  if (unplayed.empty()) return lines;
  return lines + fmt::format("not covered, as {}: phase {}\n",
                             is_cut_by_flag ? "--ticks ends the run first" : "no run reaches it",
                             listed(unplayed));
}

std::string replay_flags(const DifficultyPlan& plan, std::int64_t ticks, bool holds_fire) {
  const stage::Model& model = *plan.model;
  std::string flags;
  if (!model.difficulties.empty() && plan.name != model.difficulties.front())
    flags += " --difficulty " + report::escape_line(report::escape_shell(plan.name));
  if (ticks > model.ticks) flags += fmt::format(" --ticks {}", ticks);
  if (holds_fire && model.player_is_armed()) flags += " --hold-fire";
  return flags;
}

std::string replay_caveat(const DifficultyPlan& plan, const stage::PlannedRun& run) {
  const std::shared_ptr<const stage::Model> played = model_for(*plan.model, run);
  std::vector<std::string> changes;
  for (std::size_t index = 0; index < played->phases.size(); ++index) {
    const stage::Phase& phase = played->phases[index];
    if (phase.ticks < plan.model->phases[index].ticks && phase.ticks < run.ticks)
      changes.push_back(fmt::format("{} for {}", phase.ticks, in_quotes(phase.id)));
  }
  if (changes.empty()) return "";
  return fmt::format("this run ends phases early, so its replay needs an untilTicks of {}\n",
                     listed(changes));
}

std::string track_csv(std::span<const Vec2d> path) {
  std::string text = "tick,x,y\n";
  for (std::size_t tick = 0; tick < path.size(); ++tick) {
    text += fmt::format("{},{},{}\n", tick, path[tick].x + 0.0, path[tick].y + 0.0);
  }
  return text;
}

}  // namespace sortie
