#include "commands/page/size_limit.hpp"

#include <fmt/core.h>

#include "formats/source/text.hpp"
#include "runtime/scene/model.hpp"

namespace sortie::page {
namespace {

constexpr std::int64_t kPagePositions = 30'000'000;
constexpr std::int64_t kPageThingsAtOnce = 100'000;
constexpr std::size_t kPageBytes = std::size_t{128} << 20;  // Before they are deflated.

/// How many agents a scene has at each of some rising ticks. Only its events change that.
class SceneHeadcount {
 public:
  explicit SceneHeadcount(const scene::Model& model) : model_(model), is_live_(model.agents()) {
    for (const scene::Block& block : std::span(model.blocks).first(model.starting_blocks))
      set_live(block.agents, true);
  }

  std::int64_t at(std::int64_t tick) {
    for (; next_ < model_.changes.size() && model_.changes[next_].tick < tick; ++next_) {
      const scene::Change& change = model_.changes[next_];
      if (change.type == scene::Change::Type::spawn)
        set_live(model_.blocks[change.block].agents, true);
      if (change.type == scene::Change::Type::remove) set_live(change.agents, false);
    }
    return count_;
  }

 private:
  void set_live(scene::AgentRange agents, bool is_live) {
    for (auto agent = agents.first; agent < agents.end; ++agent) {
      if (is_live_[agent] != is_live) count_ += is_live ? 1 : -1;
      is_live_[agent] = is_live;
    }
  }

  const scene::Model& model_;
  std::vector<bool> is_live_;
  std::int64_t count_ = 0;
  std::size_t next_ = 0;
};

/// `fitting` is the part of the run that a page can hold.
[[noreturn]] void refuse_page(const Subject& subject, preview::TickRange fitting,
                              const std::string& limit) {
  std::string hint = subject.is_game ? "follow fewer nodes with --nodes or --group"
                                     : "show fewer things with --only";
  if (fitting.to >= fitting.from) {
    hint = (subject.is_game ? fmt::format("--ticks {}", fitting.to)
                            : fmt::format("--from {} --to {}", fitting.from, fitting.to)) +
           " fits; or " + hint;
  }
  fail_file(code::kLimit, subject.file, "the run is too large for a page, which holds " + limit,
            hint);
}

}  // namespace

std::int64_t last_fitting_tick(const Subject& subject, preview::TickRange range,
                               Progress& progress) {
  std::optional<SceneHeadcount> headcount;
  if (subject.scene && !subject.scene->recording) headcount.emplace(*subject.scene);
  const std::unique_ptr<Run> scout = headcount ? nullptr : subject.run->clone();
  std::int64_t positions = 0;
  for (std::int64_t tick = range.from; tick <= range.to; ++tick) {
    if (scout) preview::advance_to(*scout, tick, progress);
    const std::int64_t things = headcount ? headcount->at(tick) : scout->census().things;
    positions += things;
    if (things > kPageThingsAtOnce || positions > kPagePositions) return tick - 1;
  }
  return range.to;
}

void require_fit(const Subject& subject, preview::TickRange range, Progress& progress) {
  const std::int64_t last = last_fitting_tick(subject, range, progress);
  if (last == range.to) return;
  refuse_page(subject, {range.from, last},
              fmt::format("{} things at once and {} positions in all",
                          with_commas(kPageThingsAtOnce), with_commas(kPagePositions)));
}

void require_few_bytes(const Subject& subject, preview::TickRange range, std::size_t bytes) {
  if (bytes <= kPageBytes) return;
  refuse_page(subject, {range.from, range.to - 1},
              fmt::format("{} MiB of motion and events", kPageBytes >> 20));
}

}  // namespace sortie::page
