#include "analysis/stage/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "analysis/stage/budgets.hpp"
#include "analysis/stage/coverage.hpp"
#include "analysis/stage/tally.hpp"
#include "formats/source/text.hpp"
#include "load/failures.hpp"
#include "load/stage/codes.hpp"
#include "runtime/stage/world.hpp"
#include "trace/stage/frames.hpp"
#include "trace/stage/names.hpp"

namespace sortie::stage {
namespace {

/// The model's own, and its phases where they will start. The enemies' bullets have no say in that,
/// so a rehearsal without them tells.
std::vector<Verse> verses_of(const std::shared_ptr<const Model>& model) {
  std::vector<Verse> verses = verses_as_played(model, false);
  if (model->phases.empty()) return verses;
  World rehearsal(model, {.dry_fire = true});
  while (rehearsal.tick() < model->ticks && rehearsal.step() == Status::ok) {
    for (const StepEvent& event : rehearsal.events()) {
      if (event.type == StepEvent::Type::phase_began)
        verses.push_back({model->phases[event.source].id, rehearsal.tick() - 1});
    }
  }
  std::ranges::stable_sort(verses, {}, &Verse::tick);
  return verses;
}

std::vector<SpawnSource> spawn_sources_of(const Model& model, const LookTable& looks) {
  std::vector<SpawnSource> spawn_sources;
  for (const Entry& entry :
       std::span(model.entries).first(model.alone ? 0 : model.entries.size())) {
    const bool is_player = entry.enemy == kNone;
    const std::string kind = is_player ? "" : model.enemies[entry.enemy].name;
    spawn_sources.push_back(
        {is_player ? "the player"
                   : fmt::format("enemy \"{}\"{}", entry.id, kind.empty() ? "" : " (" + kind + ")"),
         entry.where, entry.id});
  }
  for (std::size_t index = 0; index < model.mounts.size(); ++index) {
    const Mount& mount = model.mounts[index];
    for (const std::uint32_t gun : family_of(model.guns, mount.gun)) {
      spawn_sources.push_back({gun_name(model, gun), model.guns[gun].where,
                               model.alone ? "" : looks.bullet_prefixes[index], true,
                               model.alone ? "" : model.entries[mount.entry].id,
                               looks.of_bullet(gun, mount.entry == kPlayerEntry)});
    }
  }
  return spawn_sources;
}

class StageRun final : public Run {
 public:
  StageRun(std::shared_ptr<const Model> model, const Files& files, std::span<const Vec2d> path,
           std::vector<EventFate>* fates)
      : files_(&files),
        looks_(std::make_shared<const LookTable>(*model, verses_of(model))),
        tally_(looks_->info.verses),
        seen_(model->entries.size()),
        world_(std::move(model), {.lists_gone_shapes = false}),
        path_(path),
        fates_(fates) {
    if (fates == nullptr) return;
    // The loader has warned of those that are later than this, and of enemies that never spawn.
    const auto list = [&](std::span<const QueueEvent> events, std::int64_t ticks) {
      for (const QueueEvent& event : events) {
        const bool never_spawns =
            event.entry != kPlayerEntry && !world_.model().enemy_of(event.entry).spawns;
        if (event.where.file == 0 || event.tick >= ticks || never_spawns) continue;
        fate_of_[&event] = fates->size();
        fates->push_back({event.where});
      }
    };
    list(world_.model().events, world_.model().ticks);
    for (const Phase& phase : world_.model().phases) list(phase.events, phase.ticks);
  }

  [[nodiscard]] const RunInfo& info() const override { return looks_->info; }
  [[nodiscard]] std::int64_t tick() const override { return world_.tick(); }
  [[nodiscard]] std::int64_t last_tick() const override { return world_.model().ticks; }

  [[nodiscard]] Census census() const override {
    const std::int64_t bullets = world_.state().live_bullets();
    if (world_.model().alone) return {bullets, bullets, 0};
    const std::int64_t enemies = world_.state().live_enemies();
    return {bullets + enemies + 1, bullets, enemies};
  }

  void step() override {
    const std::int64_t next = world_.tick() + 1;
    require_ok(next < std::ssize(path_) ? world_.step(path_[next]) : world_.step(), world_,
               *files_);
    tally_.count(world_, census().things);
    budgets_.watch(world_);
    for (const QueueEvent* event : world_.ran()) {
      if (const auto fate = fate_of_.find(event); fate != fate_of_.end())
        (*fates_)[fate->second].ran = true;
    }
    for (const StepEvent& event : world_.events()) {
      if (event.type == StepEvent::Type::entered) seen_[event.subject] = true;
    }
  }

  void swept_shapes(std::vector<SweptShape>& out) const override { world_.swept_shapes(out); }

  Frame frame(FrameParts parts) override { return frames_.frame(world_, *looks_, parts); }

  void list_events(EventSink& sink) override { events_.list(world_, sink); }
  [[nodiscard]] ValueInfo value_info() const override {
    return EventLister::value_info(world_.model(), *looks_);
  }

  [[nodiscard]] std::unique_ptr<Run> clone() const override {
    return std::make_unique<StageRun>(*this);
  }

  [[nodiscard]] std::vector<SpawnSource> spawn_sources() const override {
    return spawn_sources_of(world_.model(), *looks_);
  }

  void show_names() override {
    looks_ = std::make_shared<const LookTable>(world_.model(), looks_->info.verses, true);
  }

  [[nodiscard]] Summary summary() const override { return tally_.summary(world_); }

  void judge(Diagnostics& diagnostics) const override {
    const Model& model = world_.model();
    budgets_.report(*files_, diagnostics);
    // A run that was cut short has not given every enemy its time.
    if (model.alone || world_.tick() < model.own_ticks) return;
    for (const QueueEvent& event : std::span(model.events).first(world_.state().clock.next_event)) {
      if (event.type != QueueEvent::Type::spawn || seen_[event.entry]) continue;
      const Entry& entry = model.entries[event.entry];
      diagnostics.report(code::kNeverOnScreen, files_->span_at(entry.where),
                         fmt::format("enemy {} is never on screen", in_quotes(entry.id)));
    }
  }

 private:
  const Files* files_;
  std::shared_ptr<const LookTable> looks_;
  Tally tally_;
  BudgetWatch budgets_;
  std::vector<bool> seen_;  ///< For each entry: it has been in the field.
  World world_;
  std::span<const Vec2d> path_;
  std::vector<EventFate>* fates_;
  std::unordered_map<const QueueEvent*, std::size_t> fate_of_;
  FrameBuilder frames_;
  EventLister events_;
};

}  // namespace

std::unique_ptr<Run> make_run(std::shared_ptr<const Model> model, const Files& files,
                              std::span<const Vec2d> path, std::vector<EventFate>* fates) {
  return std::make_unique<StageRun>(std::move(model), files, path, fates);
}

}  // namespace sortie::stage
