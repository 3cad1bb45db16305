// `validate --run`.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/scene/run.hpp"
#include "analysis/stage/run.hpp"
#include "commands/validate/file_check.hpp"
#include "formats/source/text.hpp"
#include "load/kinds/difficulty_findings.hpp"
#include "load/kinds/models.hpp"
#include "load/stage/codes.hpp"
#include "runtime/scene/model.hpp"

namespace sortie {
namespace {

void rehearse_shooter_file(const Input& input, Context& context) {
  const std::vector<std::string> names = check_each_difficulty(input, context);
  context.diagnostics.stop_on_errors();
  FindingsByDifficulty findings;
  std::map<std::pair<std::uint32_t, std::uint32_t>, stage::EventFate> fates;
  for (const std::string& name : names) {
    std::set<std::int64_t> broken;  // The budgets, by line and column.
    for (const bool holds_fire : {false, true}) {
      Diagnostics reported_already;
      Context own{context.files, reported_already, context.notes, context.progress};
      const auto model =
          open_stage_model(input, {.hold_fire = holds_fire, .difficulty = name}, own);
      std::vector<stage::EventFate> events;
      const std::unique_ptr<Run> run = stage::make_run(model, context.files, {}, &events);
      play(*run, {}, context.progress);
      Diagnostics judged;
      run->judge(judged);
      Diagnostics found;
      for (Diagnostic& each : judged.sorted()) {
        const bool is_budget = each.code == &code::kOverBudget;
        if (is_budget ? !broken.insert(each.position.line << 24 | each.position.column).second
                      : holds_fire)
          continue;
        if (holds_fire) each.message += ", if the player holds fire";
        found.add(std::move(each));
      }
      findings.add(name, found);
      for (const stage::EventFate& event : events)
        fates.try_emplace({event.where.file, event.where.begin}, event).first->second.ran |=
            event.ran;
      if (!run->info().player_shoots) break;
    }
  }
  findings.report(names.size(), context.diagnostics);
  for (const auto& [place, event] : fates) {
    if (event.ran) continue;
    context.diagnostics.report(code::kIdleEvent, context.files.span_at(event.where),
                               "this event takes effect in no run",
                               "by then its enemy has gone, or its phase or the stage has ended");
  }
}

}  // namespace

void rehearse(const Input& input, Context& context) {
  if (require_playable(input).plays == Kind::Plays::bullets)
    return rehearse_shooter_file(input, context);
  const auto model = load_scene_file(input, {}, context);
  context.diagnostics.stop_on_errors();
  if (model->awaits_recording) return;
  const auto run =
      scene::play_scene(model, context.files, 1, limits::kDefaultMaxWork, scene::LintMotion::yes);
  play(*run, {}, context.progress);
  run->judge(context.diagnostics);
}

}  // namespace sortie
