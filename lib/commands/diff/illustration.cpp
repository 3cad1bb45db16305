#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "commands/diff/comparison.hpp"
#include "commands/diff/positions.hpp"
#include "formats/source/text.hpp"
#include "os/native_path.hpp"
#include "render/preview/plots/divergence_plot.hpp"

namespace sortie {
namespace {

constexpr std::size_t kDifferingPaths = 200;
constexpr std::size_t kBackgroundPaths = 100;
constexpr std::size_t kPathPoints = 1024;
constexpr std::size_t kExcerptRowsEachSide = 3;

/// Keeps every point at first, then every second, every fourth and so on, and always the last.
class ThinnedPath {
 public:
  void add(Vec2d point) {
    last_ = point;
    if (seen_++ % stride_ != 0) return;
    points_.push_back(point);
    if (points_.size() < kPathPoints) return;
    for (std::size_t index = 0; index < kPathPoints / 2; ++index)
      points_[index] = points_[index * 2];
    points_.resize(kPathPoints / 2);
    stride_ *= 2;
  }
  std::vector<Vec2d> take() {
    if (!points_.empty() && points_.back() != last_) points_.push_back(last_);
    return std::move(points_);
  }

 private:
  std::vector<Vec2d> points_;
  Vec2d last_;
  std::size_t seen_ = 0;
  std::size_t stride_ = 1;
};

/// All that the illustrations need from one trace, gathered in one pass and in bounded memory.
class TraceSketch {
 public:
  TraceSketch(TraceReader& trace, const TraceComparison& found, const std::vector<std::string>& ids,
              std::size_t background)
      : trace_(trace), positions_(trace) {
    for (const std::string& id : ids) paths[id];
    excerpt.columns = trace.columns();
    while (trace.next_tick()) {
      for (std::size_t row = 0; row < trace.rows(); ++row) {
        auto path = paths.find(trace.id(row));
        if (path == paths.end() && paths.size() < ids.size() + background) {
          path = paths.try_emplace(std::string(trace.id(row))).first;
        }
        if (path == paths.end()) continue;
        if (const std::optional<Vec2d> point = positions_.of(row)) path->second.add(*point);
      }
      if (found.first) quote(*found.first);
    }
  }

  [[nodiscard]] bool has_positions() const { return positions_.has_columns(); }

  std::map<std::string, ThinnedPath, std::less<>> paths;
  TraceExcerpt excerpt;
  std::optional<Vec2d> parting;

 private:
  void quote(const Mismatch& first) {
    const std::optional<std::size_t> row = trace_.find(trace_.has_ids() ? first.id : "");
    if (!row || (trace_.tick() > first.tick && rows_after_++ >= kExcerptRowsEachSide)) return;
    if (trace_.tick() < first.tick && excerpt.rows.size() == kExcerptRowsEachSide) {
      excerpt.rows.erase(excerpt.rows.begin());
    }
    if (trace_.tick() == first.tick) {
      excerpt.marked_row = excerpt.rows.size();
      excerpt.marked_column = trace_.column(first.column);
      parting = positions_.of(row);
    }
    std::vector<std::string>& cells = excerpt.rows.emplace_back();
    for (std::size_t column = 0; column < excerpt.columns.size(); ++column) {
      cells.emplace_back(trace_.cell(*row, column));
    }
  }

  TraceReader& trace_;
  Positions positions_;
  std::size_t rows_after_ = 0;
};

std::string name_without_folder(const std::string& path) {
  return native_path(path).filename().string();
}

}  // namespace

void illustrate_traces(TraceReader& expected, TraceReader& actual, const TraceComparison& found,
                       Comparison& comparison) {
  if (!expected.has_ids()) actual.drop_ids();
  std::vector<std::string> ids = found.ids;
  ids.resize(std::min(ids.size(), kDifferingPaths));
  if (found.first && ids.empty()) ids.emplace_back();
  // Once the list has been cut, an id that is not on it may differ too, so it cannot be background.
  const std::size_t background = found.ids.size() > ids.size() ? 0 : kBackgroundPaths;
  TraceSketch want(expected, found, ids, background);
  TraceSketch got(actual, found, ids, 0);
  comparison.expected_excerpt = std::move(want.excerpt);
  comparison.actual_excerpt = std::move(got.excerpt);
  if (!want.has_positions() || !got.has_positions()) return;

  preview::Divergence divergence{name_without_folder(expected.name()),
                                 name_without_folder(actual.name())};
  for (const std::string& id : ids) {
    divergence.paths.push_back({id, want.paths[id].take(), got.paths[id].take()});
    want.paths.erase(id);
  }
  for (auto& [id, path] : want.paths) divergence.paths.push_back({id, path.take(), {}, false});
  if (found.first)
    divergence.parting = {found.first->tick, found.first->id, want.parting, got.parting};
  comparison.plot = preview::divergence_plot(divergence);
}

}  // namespace sortie
