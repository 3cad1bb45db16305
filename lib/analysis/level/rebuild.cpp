#include "analysis/level/rebuild.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "formats/source/text.hpp"
#include "load/level/codes.hpp"
#include "os/platform.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

std::int32_t source_for(const VisualLayer& layer, std::span<const MaskedCell> wanted,
                        const TileTable& table) {
  const SourceGuess guess = guess_source(layer.cells, wanted, table);
  if (guess.supported || guess.source == 0) return guess.source;
  fail_file(
      code::kUsage, layer.file,
      fmt::format("layer {} holds only cells that look like decoration, so its source is unclear",
                  in_quotes(layer.name)),
      fmt::format("give --source-id: {} rebuilds over them, and any other keeps them",
                  guess.source));
}

/// The masks of all the layer's rules. Where two want one cell, the later rule has it.
std::vector<MaskedCell> wanted_tiles(const Cells& physical, VisualLayer& layer, Offset offset) {
  std::vector<MaskedCell> all;
  for (std::size_t i = 0; i < layer.rules.size(); ++i) {
    BoundRule& bound = layer.rules[i];
    // A map of fixed size is within the limit itself, and so is what is left after clipping to it.
    const std::int64_t max = limits::kLayerCells * (layer.clip ? 4 : 1);
    std::vector<MaskedCell> own =
        masks_of(bound.solid.places_in(physical), bound.rule->layout->kind, offset, max);
    if (std::ssize(own) > max) {
      fail_file(code::kLimit, layer.file,
                fmt::format("layer {} would be past the limit of {} cells", in_quotes(layer.name),
                            with_commas(limits::kLayerCells)),
                "a dual grid has a row and a column more than the cells that it draws");
    }
    if (layer.clip)
      std::erase_if(own, [&](MaskedCell tile) { return !layer.clip->contains(tile.at); });
    if (!bound.source) bound.source = source_for(layer, own, bound.rule->table);
    if (i == 0) {
      all = std::move(own);
      continue;
    }
    for (MaskedCell& tile : own) tile.rule = static_cast<std::uint8_t>(i);
    std::vector<MaskedCell> both;
    std::set_union(own.begin(), own.end(), all.begin(), all.end(), std::back_inserter(both),
                   kByPlace);
    all = std::move(both);
  }
  return all;
}

[[noreturn]] void fail_for_mask(const VisualLayer& layer, MaskedCell tile) {
  fail_file(code::kUnknownMask, layer.file,
            fmt::format("layer {} needs mask {} at {}, and the tileset has no tile for it",
                        in_quotes(layer.name), tile.mask, to_text(tile.at)),
            "add it to the terrain's \"tiles\"");
}

}  // namespace

bool VisualLayer::draws_with(std::int32_t source) const {
  return std::any_of(rules.begin(), rules.end(),
                     [source](const BoundRule& bound) { return bound.source == source; });
}

SourceGuess guess_source(const Cells& visual, std::span<const MaskedCell> wanted,
                         const TileTable& table) {
  if (visual.empty()) return {};
  struct Evidence {
    std::int64_t right = 0;
    std::int64_t in_place = 0;
    bool in_table = false;
    std::int64_t cells = 0;
    [[nodiscard]] auto rank() const { return std::tuple(right, in_place, in_table, cells); }
  };
  std::map<std::int32_t, Evidence> sources;
  for (const TileUse& use : visual.uses()) {
    Evidence& evidence = sources[use.tile.source];
    evidence.cells += use.cells;
    evidence.in_table = evidence.in_table || table.has(use.tile);
  }
  auto tile = wanted.begin();
  for (const Cell cell : visual) {
    while (tile != wanted.end() && tile->at < cell.at) ++tile;
    if (tile == wanted.end() || tile->at != cell.at) continue;
    Evidence& evidence = sources[cell.tile.source];
    ++evidence.in_place;
    evidence.right += table.suits(tile->mask, cell.tile) ? 1 : 0;
    // With one source there is nothing to weigh, and one such cell is support enough.
    if (sources.size() == 1) break;
  }
  const auto best = std::max_element(sources.begin(), sources.end(), [](auto& a, auto& b) {
    return a.second.rank() < b.second.rank();
  });
  return {best->first, best->second.in_place > 0 || best->second.in_table};
}

Rebuilt rebuild_on(const Grid& grid, const Cells& physical, VisualLayer& layer,
                   const AutotileConfig& config) {
  if (grid.has_straight_rows()) return rebuild(physical, layer, config);
  // The cells are numbered along the diamonds' own axes for the rebuild, and back again after it.
  const Grid diamond{GridShape::isometric, GridLayout::diamond_down};
  const auto renumbered = [](const Cells& cells, const Grid& from, const Grid& to) {
    const GridSteps theirs = from.steps_to({});
    const GridSteps ours = to.steps_to({});
    Cells moved;
    for (const Cell cell : cells) {
      const auto [across, down] = from.steps_to(cell.at);
      moved.push_back(
          {to.cell_at({across - theirs.across + ours.across, down - theirs.down + ours.down}),
           cell.tile});
    }
    std::ignore = moved.sort();
    return moved;
  };
  VisualLayer turned = layer;
  turned.cells = renumbered(layer.cells, grid, diamond);
  turned.clip.reset();
  const Rebuilt rebuilt = rebuild(renumbered(physical, grid, diamond), turned, config);
  layer.rules = std::move(turned.rules);  // With the sources that it has filled in.
  Cells inside;
  for (const Cell cell : renumbered(rebuilt.cells, diamond, grid)) {
    if (!layer.clip || layer.clip->contains(cell.at)) inside.push_back(cell);
  }
  return {std::move(inside), renumbered(rebuilt.covered, diamond, grid), rebuilt.any_solid};
}

Rebuilt rebuild(const Cells& physical, VisualLayer& layer, const AutotileConfig& config) {
  const std::vector<MaskedCell> wanted = wanted_tiles(physical, layer, config.offset);
  const auto foreign = [&](const Cell& cell) { return !layer.draws_with(cell.tile.source); };
  Rebuilt rebuilt{.any_solid = !wanted.empty()};
  std::size_t max = wanted.size();
  for (const TileUse& use : layer.cells.uses()) {
    max += layer.draws_with(use.tile.source) ? 0 : use.cells;
  }
  rebuilt.cells.reserve(max);
  auto old = layer.cells.begin();
  for (const MaskedCell tile : wanted) {
    for (; old != layer.cells.end() && old->at < tile.at; ++old) {
      if (foreign(*old)) rebuilt.cells.push_back(*old);
    }
    const BoundRule& bound = layer.rules[tile.rule];
    const TileTable& table = bound.rule->table;
    if (old != layer.cells.end() && old->at == tile.at) {
      const Cell before = *old;
      ++old;
      if (before.tile.source == bound.source && table.suits(tile.mask, before.tile)) {
        rebuilt.cells.push_back(before);
        continue;
      }
      if (foreign(before)) rebuilt.covered.push_back(before);
    }
    if (table[tile.mask].empty()) fail_for_mask(layer, tile);
    const Variant& variant = table.pick(tile.mask, tile.at, config.seed);
    rebuilt.cells.push_back({tile.at, {bound.source.value_or(0), variant.atlas, variant.alt}});
  }
  std::copy_if(old, layer.cells.end(), std::back_inserter(rebuilt.cells), foreign);
  return rebuilt;
}

namespace {

// A tile's right half is a column of two cells, and its left half is the column before. The columns
// that are not empty are a merge of the cells with the cells moved down by one.
std::vector<MaskedCell> dual_masks(std::span<const Point> solid, Offset offset, std::int64_t max) {
  std::vector<MaskedCell> masks;
  if (solid.empty()) return masks;
  CellBox box{solid.front(), solid.front()};
  for (const Point at : solid) box = box.with(at);
  masks.reserve(
      std::min({4 * std::ssize(solid), (columns_of(box) + 1) * (rows_of(box) + 1), max + 3}));
  os::will_fill(masks.data(), std::min(masks.capacity(), 2 * solid.size()) * sizeof(MaskedCell));
  const Point bottom_right = corners_of(offset)[3];
  const auto add = [&](Point column, int mask) {
    MaskedCell& tile = masks.emplace_back();
    tile.at = column - bottom_right;
    tile.mask = static_cast<std::uint8_t>(mask);
  };

  int left = 0;
  Point next;  // Right of the column that is in `left`.
  for (std::size_t top = 0, bottom = 0; top < solid.size() && std::ssize(masks) <= max;) {
    const std::int64_t above = (solid[top] + Point{0, 1}).key();
    const std::int64_t below = bottom < solid.size() ? solid[bottom].key() : INT64_MAX;
    const Point column = Point::with_key(std::min(above, below));
    const int has_top = above <= below ? 1 : 0;
    const int has_bottom = below <= above ? 1 : 0;
    top += has_top;
    bottom += has_bottom;
    if (column != next && left != 0) add(next, std::exchange(left, 0));
    add(column, left + has_top * kTopRight + has_bottom * kBottomRight);
    left = has_top * kTopLeft + has_bottom * kBottomLeft;
    next = column + Point{1, 0};
  }
  add(next, left);
  return masks;
}

std::vector<MaskedCell> neighbour_masks(std::span<const Point> solid, MaskKind kind) {
  std::vector<MaskedCell> masks;
  masks.reserve(solid.size());
  std::array<std::size_t, 8> next{};
  for (const Point at : solid) {
    int neighbours = 0;
    for (int bit = 0; bit < 8; ++bit) {
      const Point wanted = at + kNeighbours[bit];
      while (next[bit] < solid.size() && solid[next[bit]] < wanted) ++next[bit];
      if (next[bit] < solid.size() && solid[next[bit]] == wanted) neighbours |= 1 << bit;
    }
    masks.push_back({at, static_cast<std::uint8_t>(neighbour_mask(kind, neighbours))});
  }
  return masks;
}

}  // namespace

std::vector<MaskedCell> masks_of(std::span<const Point> solid, MaskKind kind, Offset offset,
                                 std::int64_t max) {
  return kind == MaskKind::dual ? dual_masks(solid, offset, max) : neighbour_masks(solid, kind);
}

}  // namespace sortie::level
