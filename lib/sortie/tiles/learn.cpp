#include "sortie/tiles/learn.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace sortie::tiles {
namespace {

Lesson lesson_under(Grid grid, Offset offset, std::span<const Point> solid, const Cells& painted,
                    std::optional<Box> extent) {
  Lesson lesson{grid, offset};
  std::vector<std::map<Tile, std::int64_t>> counts(kMaskCount);
  auto cell = painted.begin();
  for (const Masked tile : masks_of(solid, grid, offset)) {
    while (cell != painted.end() && cell->at < tile.at) ++cell;
    if (cell != painted.end() && cell->at == tile.at) {
      ++lesson.seen;
      ++counts[tile.mask][cell->tile];
    } else if (extent && !extent->holds(tile.at)) {
      lesson.clipped = true;
    } else {
      ++lesson.missing;
    }
  }
  lesson.extra = std::ssize(painted) - lesson.seen;
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const auto& [tile, count] : counts[mask]) {
      lesson.table[mask].push_back({tile.atlas, tile.alt, static_cast<double>(count)});
    }
  }
  return lesson;
}

/// The most masks under which one tile was seen.
int widest_use(const Lesson& lesson) {
  std::map<Tile, int> uses;
  int most = 0;
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const Variant& v : lesson.table[mask]) most = std::max(most, ++uses[{0, v.atlas, v.alt}]);
  }
  return most;
}

struct Agreement {
  double right = 0;
  double misplaced = 0;  ///< The layout's tile for another mask. Others may be variants.
};

Agreement agreement_with(const Lesson& lesson, const Layout& layout) {
  Agreement agreement;
  if (layout.grid != lesson.grid) return agreement;
  const TileTable table(layout);
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const Variant& variant : lesson.table[mask]) {
      const Tile tile{0, variant.atlas, variant.alt};
      if (table.suits(mask, tile)) {
        agreement.right += variant.weight;
      } else if (table.has(tile)) {
        agreement.misplaced += variant.weight;
      }
    }
  }
  return agreement;
}

bool explains_everything(const Lesson& lesson) {
  if (lesson.missing + lesson.extra > 0) return false;
  bool mostly_a_layout = false;
  for (const Layout& layout : layouts()) {
    const Agreement agreement = agreement_with(lesson, layout);
    if (2 * agreement.right <= static_cast<double>(lesson.seen)) continue;
    if (agreement.misplaced == 0) return true;
    mostly_a_layout = true;
  }
  // In a table of the project's own, one tile might serve for both diagonals, but hardly for more.
  return !mostly_a_layout && widest_use(lesson) <= 2;
}

}  // namespace

Cells cells_of_one_source(Cells cells, std::optional<std::int32_t> source) {
  std::map<std::int32_t, std::int64_t> counts;
  for (const Cell& cell : cells) ++counts[cell.tile.source];
  const auto most = std::max_element(counts.begin(), counts.end(),
                                     [](auto& a, auto& b) { return a.second < b.second; });
  std::erase_if(cells,
                [&](const Cell& c) { return c.tile.source != source.value_or(most->first); });
  return cells;
}

Lesson learn(std::span<const Point> solid, const Cells& painted, std::optional<Box> extent) {
  const auto under = [&](Grid grid, Offset offset = Offset::minus_half) {
    return lesson_under(grid, offset, solid, painted, extent);
  };
  const auto misfit = [](const Lesson& lesson) { return lesson.missing + lesson.extra; };
  Lesson best = under(Grid::dual);
  for (const Grid grid : {Grid::dual, Grid::blob}) {
    if (misfit(best) == 0) break;
    Lesson other = under(grid, grid == Grid::dual ? Offset::plus_half : Offset::minus_half);
    if (misfit(other) < misfit(best)) best = std::move(other);
  }
  if (best.grid != Grid::blob || layout_matching(best) != nullptr) return best;
  // Sixteen tiles show as one tile under masks that differ only in their corners.
  Lesson edges = under(Grid::edge);
  return layout_matching(edges) != nullptr || widest_use(edges) < widest_use(best) ? edges : best;
}

const Layout* layout_matching(const Lesson& lesson) {
  for (const Layout& layout : layouts()) {
    const double right = agreement_with(lesson, layout).right;
    if (right > 0 && right == static_cast<double>(lesson.seen)) return &layout;
  }
  return nullptr;
}

bool looks_stale(const Cells& physical, const Cells& visual, std::optional<Box> extent) {
  const Cells painted = cells_of_one_source(visual, {});
  const auto explained_by = [&](const Solid& solid) {
    return explains_everything(learn(solid.among(physical), painted, extent));
  };
  if (explained_by({})) return false;

  // Perhaps only some of the physical tiles count: any few of them, or any one of many.
  std::set<Point> distinct;
  for (const Cell& cell : physical) distinct.insert(cell.tile.atlas);
  const std::vector<Point> kinds(distinct.begin(), distinct.end());
  const bool few = kinds.size() <= 4;
  const std::size_t tried = std::min<std::size_t>(kinds.size(), 16);
  for (unsigned chosen = 1; chosen < (1U << tried) - 1; chosen = few ? chosen + 1 : chosen * 2) {
    Solid solid;
    for (std::size_t i = 0; i < tried; ++i) {
      if ((chosen >> i & 1) != 0) solid.patterns.push_back({.atlas = kinds[i]});
    }
    if (explained_by(solid)) return false;
  }
  return true;
}

}  // namespace sortie::tiles
