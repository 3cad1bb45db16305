#include "analysis/stage/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/stage/world.hpp"

namespace sortie::stage {
namespace {

/// A phase that only damage is meant to end is often given a huge `untilTicks`. It is played for
/// this long, or for as long as the stage lasts if that is longer.
constexpr double kLongPhaseSeconds = 120;

/// For each phase, how many of its enemy's come before it.
std::vector<std::int64_t> phase_depths(const Model& model) {
  std::vector<std::int64_t> depths(model.phases.size());
  for (std::size_t phase = 0; phase < depths.size(); ++phase) {
    if (model.phases[phase].next != kNone) depths[model.phases[phase].next] = depths[phase] + 1;
  }
  return depths;
}

/// Plays `run` without the enemies' bullets, which have no say in when a phase ends. The run is
/// given its phases, and lengthened up to `max_ticks` to hold them.
void rehearse_phases(const Model& written, PlannedRun& run, std::int64_t max_ticks) {
  const std::shared_ptr<const Model> model = model_for(written, run);
  World world(model, {.holds_fire = true, .dry_fire = true, .lists_gone_shapes = false});
  std::vector<std::size_t> span_of_phase(model->phases.size());
  const std::int64_t last_event = last_phase_event_tick(*model);
  while (world.tick() < max_ticks &&
         (world.state().queue_tick() < last_event || !world.state().phases.empty())) {
    // The real run will fail here too, and say why.
    if (world.step() != Status::ok) return void(run.ticks = std::max(run.ticks, world.tick() + 1));
    for (const StepEvent& event : world.events()) {
      if (event.type != StepEvent::Type::phase_began) continue;
      span_of_phase[event.source] = run.verses.size();
      run.verses.push_back(
          {model->phases[event.source].id, world.tick() - 1, world.tick(), event.source});
    }
    // A phase that is still listed has the next step too.
    for (const RunningPhase& running : world.state().phases) {
      if (running.start < world.tick())
        run.verses[span_of_phase[running.phase]].end = std::min(world.tick() + 1, max_ticks);
    }
  }
  for (const VerseSpan& span : run.verses) run.ticks = std::max(run.ticks, span.end);
  if (const std::int64_t held = world.state().clock.held; held > 0)
    run.ticks = std::max(run.ticks, std::min(written.ticks + held, max_ticks));
}

/// A plain verse lasts until the next verse or phase starts.
void add_plain_verses(const Model& model, PlannedRun& run) {
  std::vector<VerseSpan> all;
  for (const Verse& verse :
       model.has_waits() ? verses_as_played(model_for(model, run), true) : model.verses) {
    if (verse.tick < run.ticks) all.push_back({verse.id, verse.tick, run.ticks});
  }
  all.insert(all.end(), run.verses.begin(), run.verses.end());
  std::ranges::stable_sort(all, {}, &VerseSpan::start);
  for (std::size_t index = 0; index + 1 < all.size(); ++index) {
    if (all[index].phase == kNone) all[index].end = all[index + 1].start;
  }
  run.verses = std::move(all);
}

}  // namespace

const VerseSpan* PlannedRun::verse_at(std::int64_t tick) const {
  const VerseSpan* found = nullptr;
  for (const VerseSpan& span : verses) {
    const bool outranks = found == nullptr || span.phase != kNone || found->phase == kNone;
    if (span.start < tick && tick <= span.end && outranks) found = &span;
  }
  return found;
}

Coverage plan_coverage(const std::shared_ptr<const Model>& model, bool may_run_on) {
  const std::int64_t longest =
      std::max<std::int64_t>(model->ticks, std::llround(kLongPhaseSeconds * model->tick_rate));
  Coverage coverage{{{.ticks = model->ticks, .max_phase_ticks = longest}}};
  const std::vector<Phase>& phases = model->phases;
  if (!phases.empty() || model->has_waits())
    rehearse_phases(*model, coverage.runs.front(), may_run_on ? limits::kTicks : model->ticks);

  std::vector<std::int64_t> played(phases.size());  // The most ticks that any run gives each.
  for (const VerseSpan& span : coverage.runs.front().verses)
    played[span.phase] = span.end - span.start;
  add_plain_verses(*model, coverage.runs.front());

  // An enemy that leaves at a set time shows more of a late phase to a player who shoots well.
  const std::vector<std::int64_t> depths = phase_depths(*model);
  std::vector<bool> is_cut_at_depth(phases.size() + 1);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    if (may_run_on && played[phase] < std::min(phases[phase].ticks, longest))
      is_cut_at_depth[depths[phase]] = true;
  }
  for (std::int64_t depth = 1; depth < std::ssize(phases); ++depth) {
    if (!is_cut_at_depth[depth]) continue;
    PlannedRun run{.max_phase_ticks = longest, .skipped_phases = depth};
    rehearse_phases(*model, run, limits::kTicks);
    std::erase_if(run.verses, [&](const VerseSpan& span) {
      return depths[span.phase] > depth || span.end - span.start <= played[span.phase];
    });
    run.ticks = 0;
    for (const VerseSpan& span : run.verses) {
      played[span.phase] = span.end - span.start;
      run.ticks = std::max(run.ticks, span.end);
    }
    if (!run.verses.empty()) coverage.runs.push_back(std::move(run));
  }
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    if (played[phase] == 0) coverage.unreached.push_back(phases[phase].id);
  }
  return coverage;
}

std::shared_ptr<Model> model_for(const Model& model, const PlannedRun& run) {
  auto planned = std::make_shared<Model>(model);
  planned->ticks = run.ticks;
  const std::vector<std::int64_t> depths = phase_depths(model);
  for (std::size_t index = 0; index < depths.size(); ++index) {
    Phase& phase = planned->phases[index];
    const bool is_skipped = depths[index] < run.skipped_phases && phase.until_durability;
    phase.ticks = is_skipped ? 1 : std::min(phase.ticks, run.max_phase_ticks);
  }
  for (QueueEvent& event : planned->events)
    event.max_ticks = std::min(event.max_ticks, run.max_phase_ticks);
  return planned;
}

std::vector<Verse> verses_as_played(const std::shared_ptr<const Model>& model, bool holds_fire) {
  std::vector<Verse> verses = model->verses;
  if (verses.empty() || !model->has_waits()) return verses;
  World world(model, {.holds_fire = holds_fire, .dry_fire = true, .lists_gone_shapes = false});
  for (Verse& verse : verses) {
    while (!world.state().has_begun(verse) && world.tick() < model->ticks &&
           world.step() == Status::ok) {
    }
    verse.tick =
        world.state().has_begun(verse) ? world.tick() - 1 : verse.tick + world.state().clock.held;
  }
  return verses;
}

std::int64_t last_phase_event_tick(const Model& model) {
  std::int64_t last = 0;
  for (const QueueEvent& event : model.events) {
    if (event.type == QueueEvent::Type::phase || event.type == QueueEvent::Type::wait)
      last = event.tick + 1;
  }
  return last;
}

}  // namespace sortie::stage
