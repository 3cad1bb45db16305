#include "analysis/scene/run.hpp"

#include <fmt/core.h>

#include "analysis/scene/event_judge.hpp"
#include "analysis/scene/judge.hpp"
#include "analysis/scene/tally.hpp"
#include "load/failures.hpp"
#include "os/platform.hpp"
#include "runtime/scene/world.hpp"
#include "trace/scene/frames.hpp"

namespace sortie::scene {
namespace {

class SceneRun final : public Run {
 public:
  SceneRun(std::shared_ptr<const Model> model, const Files& files, int threads,
           std::int64_t max_work, LintMotion lint)
      : files_(&files),
        world_(std::move(model)),
        info_(std::make_shared<RunInfo>(info_of(world_.model()))),
        workers_(std::make_shared<Workers>(os::thread_count(threads))),
        max_work_(max_work) {
    refuse_too_many_records(world_.model(), files);
    for (const Expectation& expectation : world_.model().expectations) {
      judges_.emplace_back(world_.model(), expectation);
    }
    for (const EventExpectation& expectation : world_.model().event_expectations)
      event_judges_.emplace_back(world_.model(), expectation);
    if (lint == LintMotion::yes) lint_.emplace(world_.model());
    watch();
  }

  [[nodiscard]] const RunInfo& info() const override { return *info_; }
  [[nodiscard]] std::int64_t tick() const override { return world_.state().tick; }
  [[nodiscard]] std::int64_t last_tick() const override { return world_.model().ticks; }
  [[nodiscard]] Census census() const override { return {.things = world_.state().rows()}; }

  void step() override {
    require_ok(world_.step({workers_.get(), max_work_}), world_, *files_);
    watch();
  }

  Frame frame(FrameParts parts) override { return frames_.frame(world_, parts, workers_.get()); }

  void list_events(EventSink& sink) override { events_.list(world_, sink); }
  [[nodiscard]] ValueInfo value_info() const override {
    return EventLister::value_info(world_.model());
  }

  [[nodiscard]] std::unique_ptr<Run> clone() const override {
    auto copy = std::make_unique<SceneRun>(*this);
    copy->workers_ = std::make_shared<Workers>(workers_->threads());
    return copy;
  }

  void prepare_summary() override {
    tally_.emplace(world_.model()).watch(world_.state(), finder_, workers_.get());
  }

  [[nodiscard]] std::vector<SpawnSource> spawn_sources() const override {
    std::vector<SpawnSource> spawn_sources;
    for (const Block& block : world_.model().blocks) {
      spawn_sources.push_back(
          {fmt::format("{} \"{}\"", block.is_counted ? "agents" : "agent", block.label()),
           block.place, block.id, block.is_counted});
    }
    return spawn_sources;
  }

  [[nodiscard]] Summary summary() const override {
    Summary summary{.figures = {{"ticks", tick()}, {"steps", steps_}, {"peak", peak_}}};
    if (tally_) summary.tables.push_back(tally_->table());
    return summary;
  }

  void judge(Diagnostics& diagnostics) const override {
    for (const Judge& each : judges_) each.report(*files_, diagnostics, lint_.has_value());
    for (const EventJudge& each : event_judges_) each.report(*files_, diagnostics);
    if (lint_) lint_->report(*files_, diagnostics);
  }

 private:
  void watch() {
    const State& state = world_.state();
    if (state.tick > 0) steps_ += state.rows();
    peak_ = std::max<std::int64_t>(peak_, state.rows());
    for (Judge& each : judges_) {
      each.choose_rows(state, rows_);
      checks_ += std::ssize(rows_);
      if (checks_ > max_work_) {
        throw Error(diagnose({.status = Status::too_much_work,
                              .place = each.place(),
                              .tick = state.tick,
                              .quantity = "the checks",
                              .limit = max_work_},
                             *files_));
      }
      checks_ += each.watch(state, rows_, finder_, workers_.get());
    }
    for (EventJudge& each : event_judges_) {
      events_.list(world_, each);
      each.watch(state);
    }
    if (lint_) lint_->watch(state);
    if (tally_) tally_->watch(state, finder_, workers_.get());
  }

  const Files* files_;
  World world_;
  std::shared_ptr<const RunInfo> info_;
  std::shared_ptr<Workers> workers_;
  std::int64_t max_work_;
  std::int64_t steps_ = 0;
  std::int64_t peak_ = 0;
  std::vector<Judge> judges_;
  std::vector<EventJudge> event_judges_;
  std::vector<Row> rows_;    ///< Of the check in hand.
  std::int64_t checks_ = 0;  ///< Of one agent at one tick, so far.
  std::optional<Tally> tally_;
  std::optional<MotionLint> lint_;
  NearestFinder finder_;
  FrameBuilder frames_;
  EventLister events_;
};

}  // namespace

std::unique_ptr<Run> play_scene(std::shared_ptr<const Model> model, const Files& files, int threads,
                                std::int64_t max_work, LintMotion lint) {
  return std::make_unique<SceneRun>(std::move(model), files, threads, max_work, lint);
}

}  // namespace sortie::scene
