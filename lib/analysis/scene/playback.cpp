#include "analysis/scene/playback.hpp"

#include <fmt/core.h>

#include <bit>

#include "analysis/scene/judge.hpp"
#include "analysis/scene/tally.hpp"
#include "formats/files/platform.hpp"
#include "load/failures.hpp"
#include "runtime/agents/motion.hpp"
#include "runtime/agents/world.hpp"

namespace sortie::scene {
namespace {

Setting setting_of(const Model& model) {
  Setting setting{.title = model.title,
                  .tick_rate = model.tick_rate,
                  .state_names = model.state_names,
                  .extra_columns = {"slot_x", "slot_y"}};
  if (model.bounds) {
    setting.field = {{}, widen(model.bounds->size)};
    setting.wraps = model.bounds->mode == Bounds::Mode::wrap;
  }
  for (const Block& block : model.blocks) {
    setting.looks.push_back(
        {.radius = model.loadouts[block.loadout].traits.radius, .label = block.label()});
  }
  for (const Collider& solid : model.colliders->all()) {
    if (solid.is_wall()) {
      setting.walls.push_back({solid.from, solid.to});
    } else {
      setting.obstacles.push_back({solid.from, solid.radius});
    }
  }
  return setting;
}

class ScenePlayback final : public Playback, RowIds {
 public:
  ScenePlayback(std::shared_ptr<const Model> model, const Files& files, int threads,
                std::int64_t max_work, LintMotion lint)
      : files_(&files),
        world_(std::move(model)),
        setting_(std::make_shared<Setting>(setting_of(world_.model()))),
        workers_(std::make_shared<Workers>(platform::thread_count(threads))),
        max_work_(max_work) {
    refuse_too_many_records(world_.model(), files);
    for (const Expectation& expectation : world_.model().expectations) {
      judges_.emplace_back(world_.model(), expectation);
    }
    if (lint == LintMotion::yes) lint_.emplace(world_.model());
    watch();
  }

  [[nodiscard]] const Setting& setting() const override { return *setting_; }
  [[nodiscard]] std::int64_t tick() const override { return world_.state().tick; }
  [[nodiscard]] std::int64_t last_tick() const override { return world_.model().ticks; }
  [[nodiscard]] Census census() const override { return {.things = world_.state().rows()}; }

  void step() override {
    require_ok(world_.step({workers_.get(), max_work_}), world_, *files_);
    watch();
  }

  Frame frame(FrameParts parts) override {
    const State& state = world_.state();
    columns_.resize(state.rows());
    columns_.extras.resize(parts.extras ? 2 : 0);
    for (std::vector<double>& extra : columns_.extras) extra.resize(state.rows());
    in_pieces(workers_.get(), state.rows(), kAgentsInPiece,
              [&](std::size_t begin, std::size_t end) {
                for (auto row = static_cast<Row>(begin); row < end; ++row) fill(row, parts.extras);
              });
    columns_.state.resize(setting_->state_names.empty() ? 0 : state.rows());
    for (Row row = 0; row < columns_.state.size(); ++row)
      columns_.state[row] = state.machine[row].state;
    columns_.marks.clear();
    for (Row row = 0; row < state.rows() && parts.marks; ++row) add_marks(row);
    return columns_.view(state.tick, *this);
  }

  [[nodiscard]] std::unique_ptr<Playback> clone() const override {
    auto copy = std::make_unique<ScenePlayback>(*this);
    copy->workers_ = std::make_shared<Workers>(workers_->threads());
    return copy;
  }

  void prepare_summary() override {
    tally_.emplace(world_.model()).watch(world_.state(), finder_, workers_.get());
  }

  [[nodiscard]] std::vector<Maker> makers() const override {
    std::vector<Maker> makers;
    for (const Block& block : world_.model().blocks) {
      makers.push_back(
          {fmt::format("{} \"{}\"", block.is_counted ? "agents" : "agent", block.label()),
           block.place, block.id, block.is_counted});
    }
    return makers;
  }

  [[nodiscard]] Summary summary() const override {
    Summary summary{.figures = {{"ticks", tick()}, {"steps", steps_}, {"peak", peak_}}};
    if (tally_) summary.tables.push_back(tally_->table());
    return summary;
  }

  void judge(Diagnostics& diagnostics) const override {
    for (const Judge& each : judges_) each.report(*files_, diagnostics);
    if (lint_) lint_->report(*files_, diagnostics);
  }

 private:
  void append_id(std::size_t row, std::string& out) const override {
    world_.model().blocks[loadout_of(row).block].append_id(world_.state().member[row], out);
  }

  [[nodiscard]] const Loadout& loadout_of(std::size_t row) const {
    return world_.model().loadouts[world_.state().loadout[row]];
  }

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
    if (lint_) lint_->watch(state);
    if (tally_) tally_->watch(state, finder_, workers_.get());
  }

  void fill(Row row, bool with_extras) {
    const State& state = world_.state();
    const Body& body = state.body[row];
    columns_.key[row] = state.key[row];
    columns_.x[row] = body.position.x;
    columns_.y[row] = body.position.y;
    columns_.vx[row] = body.velocity.x;
    columns_.vy[row] = body.velocity.y;
    columns_.rotation[row] = degrees_of_row(state, row);
    columns_.look[row] = loadout_of(row).block;
    if (!with_extras) return;
    constexpr float kBlank = std::numeric_limits<float>::quiet_NaN();
    const Vec2 slot = slot_of(world_.model(), state, row).value_or(Vec2{kBlank, kBlank});
    columns_.extras[0][row] = slot.x;
    columns_.extras[1][row] = slot.y;
  }

  void add_marks(Row row) {
    const State& state = world_.state();
    for (ComponentSet rest = state.active[row]; rest != 0; rest &= rest - 1) {
      const Component& component = loadout_of(row).components[std::countr_zero(rest)];
      if (!component.debug_draw) continue;
      if (const std::optional<Vec2> slot = slot_of(world_.model(), state, row)) {
        columns_.marks.push_back({Mark::Type::slot, widen(*slot), {}});
      } else if (component.mark != nullptr) {
        component.mark(state.body[row], state.memory[state.memory_at[row] + component.memory_at],
                       columns_.marks);
      }
    }
  }

  const Files* files_;
  World world_;
  std::shared_ptr<const Setting> setting_;
  std::shared_ptr<Workers> workers_;
  std::int64_t max_work_;
  std::int64_t steps_ = 0;
  std::int64_t peak_ = 0;
  std::vector<Judge> judges_;
  std::vector<Row> rows_;    ///< Of the check in hand.
  std::int64_t checks_ = 0;  ///< Of one agent at one tick, so far.
  std::optional<Tally> tally_;
  std::optional<MotionLint> lint_;
  NearestFinder finder_;
  FrameColumns columns_;
};

}  // namespace

std::unique_ptr<Playback> play_scene(std::shared_ptr<const Model> model, const Files& files,
                                     int threads, std::int64_t max_work, LintMotion lint) {
  return std::make_unique<ScenePlayback>(std::move(model), files, threads, max_work, lint);
}

}  // namespace sortie::scene
