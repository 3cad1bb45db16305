#include "analysis/level/learn.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "analysis/level/rebuild.hpp"

namespace sortie::level {
namespace {

LearntTable learn_with(MaskKind kind, Offset offset, std::span<const Point> solid,
                       const Cells& painted, std::optional<CellBox> extent) {
  LearntTable learnt{kind, offset};
  std::vector<std::map<Tile, std::int64_t>> counts(kMaskCount);
  auto cell = painted.begin();
  for (const MaskedCell tile : masks_of(solid, kind, offset)) {
    while (cell != painted.end() && cell->at < tile.at) ++cell;
    if (cell != painted.end() && cell->at == tile.at) {
      ++learnt.seen;
      ++counts[tile.mask][cell->tile];
    } else if (extent && !extent->contains(tile.at)) {
      learnt.clipped = true;
    } else {
      ++learnt.missing;
    }
  }
  learnt.extra = std::ssize(painted) - learnt.seen;
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const auto& [tile, count] : counts[mask]) {
      learnt.table[mask].push_back({tile.atlas, tile.alt, static_cast<double>(count)});
    }
  }
  return learnt;
}

/// The largest number of masks for which one tile was used.
int max_masks_a_tile(const LearntTable& learnt) {
  std::map<Tile, int> uses;
  int max = 0;
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const Variant& v : learnt.table[mask]) max = std::max(max, ++uses[{0, v.atlas, v.alt}]);
  }
  return max;
}

struct Agreement {
  double right = 0;
  double misplaced = 0;  ///< The layout's tile for another mask. Others may be variants.
};

Agreement agreement_with(const LearntTable& learnt, const Layout& layout) {
  Agreement agreement;
  if (layout.kind != learnt.kind) return agreement;
  const TileTable table(layout);
  for (int mask = 0; mask < kMaskCount; ++mask) {
    for (const Variant& variant : learnt.table[mask]) {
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

bool explains_everything(const LearntTable& learnt) {
  if (learnt.misfit() > 0) return false;
  bool mostly_a_layout = false;
  for (const Layout& layout : layouts()) {
    const Agreement agreement = agreement_with(learnt, layout);
    if (2 * agreement.right <= static_cast<double>(learnt.seen)) continue;
    if (agreement.misplaced == 0) return true;
    mostly_a_layout = true;
  }
  // In a table of the project's own, one tile might serve for both diagonals, but hardly for more.
  return !mostly_a_layout && max_masks_a_tile(learnt) <= 2;
}

/// The filters to try: all tiles, then each subset of up to four tiles, or each single one of more.
std::vector<TileFilter> choices_of_solid(const Cells& physical) {
  std::set<Point> distinct;
  for (const TileUse& use : physical.uses()) distinct.insert(use.tile.atlas);
  const std::vector<Point> kinds(distinct.begin(), distinct.end());
  const bool few = kinds.size() <= 4;
  const std::size_t tried = std::min<std::size_t>(kinds.size(), 16);
  std::vector<TileFilter> choices(1);
  for (unsigned chosen = 1; chosen < (1U << tried) - 1; chosen = few ? chosen + 1 : chosen * 2) {
    TileFilter& solid = choices.emplace_back();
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

LearntTable learn(std::span<const Point> solid, const Cells& painted,
                  std::optional<CellBox> extent) {
  const auto under = [&](MaskKind kind, Offset offset = Offset::minus_half) {
    return learn_with(kind, offset, solid, painted, extent);
  };
  const auto on_the_cells = [&] {
    LearntTable blob = under(MaskKind::blob);
    if (layout_matching(blob) != nullptr) return blob;
    // Sixteen tiles show as one tile under masks that differ only in their corners.
    LearntTable edges = under(MaskKind::edge);
    return layout_matching(edges) != nullptr || max_masks_a_tile(edges) < max_masks_a_tile(blob)
               ? edges
               : blob;
  };
  // On a map that is painted to its edges every grid accounts for the places, so the tiles decide.
  const auto badness = [](const LearntTable& learnt) {
    return std::tuple(learnt.misfit(), layout_matching(learnt) == nullptr,
                      !explains_everything(learnt));
  };
  LearntTable best = under(MaskKind::dual);
  for (const bool dual : {true, false}) {
    if (best.misfit() == 0 && (!extent || layout_matching(best) != nullptr)) break;
    LearntTable other = dual ? under(MaskKind::dual, Offset::plus_half) : on_the_cells();
    if (badness(other) < badness(best)) best = std::move(other);
  }
  return best;
}

bool variants_follow_terrains(const LearntTable& learnt, const Cells& physical,
                              std::span<const Point> solid, const Cells& painted) {
  if (physical.uses().size() < 2) return false;
  std::map<Point, Point> kind_at;
  for (const Cell& cell : physical) kind_at[cell.at] = cell.tile.atlas;
  // How often each tile was painted, for each mask and each choice of physical tiles beneath it.
  using Counts = std::map<Tile, std::int64_t>;
  std::array<std::map<std::array<Point, 4>, Counts>, kMaskCount> seen;
  const int reach = learnt.kind != MaskKind::dual         ? 0
                    : learnt.offset == Offset::minus_half ? -1
                                                          : 1;
  auto cell = painted.begin();
  for (const MaskedCell tile : masks_of(solid, learnt.kind, learnt.offset)) {
    while (cell != painted.end() && cell->at < tile.at) ++cell;
    if (cell == painted.end() || cell->at != tile.at) continue;
    std::array<Point, 4> beneath;
    for (int corner = 0; corner < 4; ++corner) {
      const auto kind =
          kind_at.find({tile.at.x + reach * (corner & 1), tile.at.y + reach * (corner >> 1)});
      beneath[corner] = kind == kind_at.end() ? Point{-1, -1} : kind->second;
    }
    ++seen[tile.mask][beneath][cell->tile];
  }
  const auto total = [](const Counts& counts) {
    std::int64_t sum = 0;
    for (const auto& each : counts) sum += each.second;
    return sum;
  };
  // Over the commonest ground every variant should turn up. Chance hardly explains four places
  // elsewhere that have none of those, when each of those came four times.
  return std::any_of(seen.begin(), seen.end(), [&](const auto& grounds) {
    if (grounds.size() < 2) return false;
    const Counts& commonest =
        std::max_element(grounds.begin(), grounds.end(), [&](auto& a, auto& b) {
          return total(a.second) < total(b.second);
        })->second;
    std::int64_t unlike = 0;
    for (const auto& [ground, counts] : grounds) {
      const auto is_shared = [&](const auto& each) { return commonest.contains(each.first); };
      if (std::none_of(counts.begin(), counts.end(), is_shared)) unlike += total(counts);
    }
    return unlike >= 4 &&
           total(commonest) >= std::max<std::int64_t>(8, 4 * std::ssize(commonest)) &&
           std::ranges::count_if(grounds,
                                 [&](const auto& ground) {
                                   return ground.second.contains(commonest.begin()->first);
                                 }) *
                   2 <=
               std::ssize(grounds);
  });
}

const Layout* layout_matching(const LearntTable& learnt) {
  for (const Layout& layout : layouts()) {
    const double right = agreement_with(learnt, layout).right;
    if (right > 0 && right == static_cast<double>(learnt.seen)) return &layout;
  }
  return nullptr;
}

std::vector<TileName> learn_solid(const Cells& physical, const Cells& painted,
                                  std::optional<CellBox> extent) {
  const std::vector<TileFilter> choices = choices_of_solid(physical);
  if (choices.size() == 1) return {};
  // A small hole in a terrain leaves no place without a tile, so the table decides where it can.
  const TileFilter* best = nullptr;
  for (const TileFilter& solid : choices) {
    const LearntTable learnt = learn(solid.places_in(physical), painted, extent);
    const bool settled = explains_everything(learnt);
    if (settled || (best == nullptr && learnt.misfit() == 0)) best = &solid;
    if (settled) break;
  }
  std::vector<TileName> names;
  if (best == nullptr) return names;
  names.reserve(best->patterns.size());
  for (const TilePattern& pattern : best->patterns) names.push_back({.atlas = pattern.atlas});
  return names;
}

bool looks_stale(const Cells& physical, Cells visual, std::optional<CellBox> extent) {
  const Cells painted = cells_of_one_source(std::move(visual), {});
  const std::vector<TileFilter> choices = choices_of_solid(physical);
  return std::none_of(choices.begin(), choices.end(), [&](const TileFilter& solid) {
    return explains_everything(learn(solid.places_in(physical), painted, extent));
  });
}

}  // namespace sortie::level
