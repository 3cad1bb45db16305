#include "analysis/stage/tally.hpp"

namespace sortie::stage {
namespace {

Figure::Value tick_or_never(std::optional<std::int64_t> tick) {
  return tick ? Figure::Value(*tick) : Figure::Value();
}

}  // namespace

void Tally::Period::add(const State& state, const Totals& before, std::int64_t things) {
  const Totals& now = state.totals;
  totals.fired += now.fired - before.fired;
  totals.hits += now.hits - before.hits;
  totals.damage += now.damage - before.damage;
  totals.score += now.score - before.score;
  totals.destroyed += now.destroyed - before.destroyed;
  ++ticks;
  steps += things;
  if (!peak_tick || state.live_bullets() > peak) {
    peak = state.live_bullets();
    peak_tick = state.tick;
  }
  if (!first_hit_tick && totals.hits > 0) first_hit_tick = state.tick;
}

void Tally::Period::append_figures(bool is_stage, std::vector<Figure>& figures) const {
  figures.insert(figures.end(), {{"ticks", ticks},
                                 {"steps", steps},
                                 {"peak", peak},
                                 {"peakTick", tick_or_never(peak_tick)},
                                 {"fired", totals.fired},
                                 {"hits", totals.hits},
                                 {"firstHitTick", tick_or_never(first_hit_tick)},
                                 {"damage", totals.damage}});
  if (!is_stage) return;
  figures.insert(figures.end(), {{"score", totals.score}, {"destroyed", totals.destroyed}});
}

void Tally::count(const World& world, std::int64_t things) {
  while (verses_begun_ < starts_.size() && starts_[verses_begun_].tick < world.tick()) {
    ++verses_begun_;
  }
  whole_.add(world.state(), before_, things);
  if (verses_begun_ > 0) verses_[verses_begun_ - 1].add(world.state(), before_, things);
  before_ = world.state().totals;
}

Summary Tally::summary(const World& world) const {
  const Model& model = world.model();
  Summary summary;
  whole_.append_figures(!model.alone, summary.figures);
  if (model.alone) return summary;
  FigureTable& table = summary.tables.emplace_back(FigureTable{"verses"});
  for (std::size_t i = 0; i < verses_.size(); ++i) {
    table.rows.push_back({{"id", starts_[i].id}, {"tick", starts_[i].tick}});
    verses_[i].append_figures(true, table.rows.back());
  }
  return summary;
}

}  // namespace sortie::stage
