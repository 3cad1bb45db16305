#include "analysis/tiles/learn.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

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
  int max = 0;
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const Variant& v : lesson.table[mask]) max = std::max(max, ++uses[{0, v.atlas, v.alt}]);
  }
  return max;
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
  if (lesson.misfit() > 0) return false;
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

/// What might count as solid: every tile, then any few of them, or any one of many.
std::vector<Solid> choices_of_solid(const Cells& physical) {
  std::set<Point> distinct;
  for (const TileUse& use : physical.uses()) distinct.insert(use.tile.atlas);
  const std::vector<Point> kinds(distinct.begin(), distinct.end());
  const bool few = kinds.size() <= 4;
  const std::size_t tried = std::min<std::size_t>(kinds.size(), 16);
  std::vector<Solid> choices(1);
  for (unsigned chosen = 1; chosen < (1U << tried) - 1; chosen = few ? chosen + 1 : chosen * 2) {
    Solid& solid = choices.emplace_back();
    for (std::size_t i = 0; i < tried; ++i) {
      if ((chosen >> i & 1) != 0) solid.patterns.push_back({.atlas = kinds[i]});
    }
  }
  return choices;
}

}  // namespace

Cells cells_of_one_source(Cells cells, std::optional<std::int32_t> source) {
  std::map<std::int32_t, std::int64_t> counts;
  for (const TileUse& use : cells.uses()) counts[use.tile.source] += use.cells;
  if (counts.size() == 1 && !source) return cells;
  const auto max = std::max_element(counts.begin(), counts.end(),
                                    [](auto& a, auto& b) { return a.second < b.second; });
  return cells.where([&](const Tile& tile) { return tile.source == source.value_or(max->first); });
}

Lesson learn(std::span<const Point> solid, const Cells& painted, std::optional<Box> extent) {
  const auto under = [&](Grid grid, Offset offset = Offset::minus_half) {
    return lesson_under(grid, offset, solid, painted, extent);
  };
  const auto on_the_cells = [&] {
    Lesson blob = under(Grid::blob);
    if (layout_matching(blob) != nullptr) return blob;
    // Sixteen tiles show as one tile under masks that differ only in their corners.
    Lesson edges = under(Grid::edge);
    return layout_matching(edges) != nullptr || widest_use(edges) < widest_use(blob) ? edges : blob;
  };
  // On a map that is painted to its edges every grid accounts for the places, so the tiles decide.
  const auto doubt = [](const Lesson& lesson) {
    return std::tuple(lesson.misfit(), layout_matching(lesson) == nullptr,
                      !explains_everything(lesson));
  };
  Lesson best = under(Grid::dual);
  for (const bool dual : {true, false}) {
    if (best.misfit() == 0 && (!extent || layout_matching(best) != nullptr)) break;
    Lesson other = dual ? under(Grid::dual, Offset::plus_half) : on_the_cells();
    if (doubt(other) < doubt(best)) best = std::move(other);
  }
  return best;
}

const Layout* layout_matching(const Lesson& lesson) {
  for (const Layout& layout : layouts()) {
    const double right = agreement_with(lesson, layout).right;
    if (right > 0 && right == static_cast<double>(lesson.seen)) return &layout;
  }
  return nullptr;
}

std::vector<TileName> learn_solid(const Cells& physical, const Cells& painted,
                                  std::optional<Box> extent) {
  const std::vector<Solid> choices = choices_of_solid(physical);
  if (choices.size() == 1) return {};
  // A small hole in a terrain leaves no place without a tile, so the table decides where it can.
  const Solid* best = nullptr;
  for (const Solid& solid : choices) {
    const Lesson lesson = learn(solid.among(physical), painted, extent);
    const bool settled = explains_everything(lesson);
    if (settled || (best == nullptr && lesson.misfit() == 0)) best = &solid;
    if (settled) break;
  }
  std::vector<TileName> names;
  if (best == nullptr) return names;
  names.reserve(best->patterns.size());
  for (const TilePattern& pattern : best->patterns) names.push_back({.atlas = pattern.atlas});
  return names;
}

bool looks_stale(const Cells& physical, Cells visual, std::optional<Box> extent) {
  const Cells painted = cells_of_one_source(std::move(visual), {});
  const std::vector<Solid> choices = choices_of_solid(physical);
  return std::none_of(choices.begin(), choices.end(), [&](const Solid& solid) {
    return explains_everything(learn(solid.among(physical), painted, extent));
  });
}

}  // namespace sortie::tiles
