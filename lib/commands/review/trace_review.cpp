#include "commands/review/trace_review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "commands/diff/positions.hpp"
#include "formats/image/png.hpp"
#include "formats/source/text.hpp"
#include "render/preview/plots/change_plot.hpp"
#include "trace/summary.hpp"

namespace sortie::review {
namespace {

constexpr std::size_t kMostMovers = 200;
constexpr std::size_t kMeasuredPaths = 4;
constexpr std::size_t kMostDrawn = 20'000;

/// The first row at which the things of one spawn source differ.
struct FirstChange {
  std::string id;
  std::int64_t tick = 0;
  std::int64_t expected_line = 0;
};

/// What one comparison shows: who differs first, and the tick at which most does.
class Changes {
 public:
  Changes(const SourceIndex& source_index, TraceReader& expected, TraceReader& actual,
          const Tolerances& tolerances)
      : source_index_(source_index) {
    const Positions before(expected);
    const Positions after(actual);
    compare_traces(expected, actual, tolerances, [&](auto want, auto got) {
      const TraceReader& trace = want ? expected : actual;
      const std::string_view id = trace.id(want ? *want : *got);
      note_source(id, trace.tick(), want ? expected.line(*want) : 0);
      note_shift(trace.tick(),
                 {std::string(id), before.of(want), after.of(got), source_index.is_bullet(id)});
    });
    end_tick();
  }

  std::vector<FirstChange> firsts;
  preview::Change plainest;

 private:
  void note_source(std::string_view id, std::int64_t tick, std::int64_t line) {
    if (firsts.size() == kMostMovers) return;
    const SpawnSource* spawn_source = source_index_.source_of(id);
    const std::string_view group = spawn_source != nullptr       ? spawn_source->id
                                   : source_index_.is_bullet(id) ? id_stem(id)
                                                                 : id;
    if (groups_.contains(group)) return;
    groups_.emplace(group);
    firsts.push_back({std::string(id), tick, line});
  }

  void note_shift(std::int64_t tick, preview::Shift shift) {
    if (tick != now_.tick) end_tick();
    now_.tick = tick;
    if (now_.shifts.size() == kMostDrawn || (!shift.expected && !shift.actual)) return;
    // A shift shows better the longer it is, but only until it is plain to see.
    constexpr double kPlain = 48;
    const double unit = source_index_.info() != nullptr ? source_index_.info()->pixels_per_unit : 1;
    const double pixels =
        shift.expected && shift.actual ? length(*shift.actual - *shift.expected) * unit : kPlain;
    showing_ += std::min(std::floor(pixels * 64) / 64, kPlain);
    now_.shifts.push_back(std::move(shift));
  }

  void end_tick() {
    if (!now_.shifts.empty() && (plainest.shifts.empty() || showing_ > best_showing_)) {
      best_showing_ = showing_;
      std::swap(plainest, now_);
    }
    now_.shifts.clear();
    showing_ = 0;
  }

  const SourceIndex& source_index_;
  std::set<std::string, std::less<>> groups_;
  preview::Change now_;
  double showing_ = 0;
  double best_showing_ = 0;
};

/// The figures that a trace holds by itself.
struct TraceFigures {
  std::int64_t peak = 0;
  std::int64_t fired = 0;
  bool is_sampled = false;
  std::vector<double> path_lengths;  ///< Of the ids asked for.
  std::vector<Vec2d> gunners;        ///< All but the bullets, at the tick asked for.

  TraceFigures(TraceReader trace, const SourceIndex& source_index, std::span<const std::string> ids,
               std::int64_t drawn_tick)
      : path_lengths(ids.size()) {
    const Positions positions(trace);
    std::vector<std::optional<Vec2d>> last(ids.size());
    for (std::optional<std::int64_t> before; trace.next_tick(); before = trace.tick()) {
      is_sampled |= before && trace.tick() > *before + 1 && trace.tick() - *before == gap_;
      if (before) gap_ = trace.tick() - *before;
      count_rows(trace, source_index, trace.tick() == drawn_tick ? &positions : nullptr);
      for (std::size_t index = 0; index < ids.size(); ++index) {
        const std::optional<Vec2d> now = positions.of(trace.find(ids[index]));
        if (now && last[index]) path_lengths[index] += length(*now - *last[index]);
        last[index] = now;
      }
    }
    for (const auto& [gun, number] : highest_numbers_) fired += number;
  }

 private:
  void count_rows(const TraceReader& trace, const SourceIndex& source_index,
                  const Positions* positions) {
    std::int64_t bullets = 0;
    for (std::size_t row = 0; row < trace.rows(); ++row) {
      const std::string_view id = trace.id(row);
      if (source_index.is_bullet(id)) {
        ++bullets;
        std::int64_t& highest = highest_numbers_[std::string(id_stem(id))];
        const std::int64_t number = parse_integer(id.substr(id_stem(id).size())).value_or(0);
        highest = std::max(highest, std::min<std::int64_t>(number, INT32_MAX));
      } else if (positions != nullptr && gunners.size() < kMostDrawn) {
        if (const std::optional<Vec2d> place = positions->of(row)) gunners.push_back(*place);
      }
    }
    peak = std::max(peak, bullets);
  }

  std::map<std::string, std::int64_t> highest_numbers_;  ///< Each gun numbers its bullets from 1.
  std::int64_t gap_ = 0;
};

std::vector<Mover> movers_of(SourceIndex& source_index, std::span<const FirstChange> firsts,
                             const std::string& golden) {
  std::vector<Mover> movers;
  std::set<std::string> moved;
  for (const auto& [id, tick, line] : firsts) {
    const SpawnSource* spawn_source = source_index.exact_source_of(id, tick);
    moved.insert(id);
    // The bullets of an enemy that has moved differ too, and its guns are not to blame.
    const std::string_view stem = id_stem(id);
    const std::string owner = spawn_source != nullptr ? spawn_source->owner
                              : source_index.is_bullet(id)
                                  ? std::string(stem.substr(0, stem.rfind('/', stem.size() - 2)))
                                  : "";
    if (!owner.empty() && moved.contains(owner)) continue;
    Mover mover = spawn_source != nullptr
                      ? source_index.mover_of(*spawn_source)
                      : Mover{id.empty() ? "the trace" : in_quotes(id), golden, line};
    mover.detail =
        (owner.empty() ? "" : fmt::format("of \"{}\", ", owner)) + source_index.since(tick);
    mover.order = 3 * tick;
    if (moved.insert(mover.key()).second) movers.push_back(std::move(mover));
  }
  return movers;
}

}  // namespace

Review review_traces(Files& files, SourceIndex& source_index, const TraceInput& expected,
                     const TraceInput& actual, const Tolerances& tolerances,
                     Illustrate illustrate) {
  TraceReader want = expected.open(files);
  TraceReader got = actual.open(files);
  Changes changes(source_index, want, got, tolerances);
  Review review{.movers = movers_of(source_index, changes.firsts, expected.name)};

  review.is_in_order = !review.movers.empty();

  std::vector<std::string> measured;
  for (const FirstChange& first : changes.firsts) {
    if (measured.size() < kMeasuredPaths && !source_index.is_bullet(first.id))
      measured.push_back(first.id);
  }
  const TraceFigures before(expected.open(files), source_index, measured, changes.plainest.tick);
  TraceFigures after(actual.open(files), source_index, measured, changes.plainest.tick);
  const auto add = [&](std::string name, std::string old_value, std::string new_value) {
    if (old_value != new_value)
      review.figures.push_back(
          {std::move(name), std::move(old_value), std::move(new_value), after.is_sampled});
  };
  add("peak", std::to_string(before.peak), std::to_string(after.peak));
  add("fired", std::to_string(before.fired), std::to_string(after.fired));
  for (std::size_t index = 0; index < measured.size(); ++index) {
    add(measured[index].empty() ? "path length" : "path length of " + measured[index],
        figure_digits(before.path_lengths[index]), figure_digits(after.path_lengths[index]));
  }

  if (illustrate == Illustrate::no || changes.plainest.shifts.empty()) return review;
  changes.plainest.title = review.movers.front().name;
  changes.plainest.landmarks = std::move(after.gunners);
  review.png = canvas::encode_png(preview::change_plot(changes.plainest, source_index.info()));
  return review;
}

}  // namespace sortie::review
