// A pattern is matched against 64 cells at a time: each of its conditions is a plane of bits.

#include "analysis/level/rules/apply.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include "formats/source/text.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::level {
namespace {

/// A bit for each cell of a layer, and for those round it that a pattern can reach.
class BitPlane {
 public:
  BitPlane(Point size, bool is_set)
      : row_words_((size.x + 2 * kBorder) / 64 + 2),
        words_(row_words_ * (size.y + 2 * kBorder), is_set ? ~std::uint64_t{0} : 0) {}

  void set(Point at, bool is_set) {
    const std::size_t bit = index(at);
    std::uint64_t& word = words_[bit / 64];
    word = (word & ~(std::uint64_t{1} << bit % 64)) | std::uint64_t{is_set} << bit % 64;
  }
  /// The bits of `first` and of the 63 cells to its right.
  [[nodiscard]] std::uint64_t from(Point first) const {
    const std::size_t bit = index(first);
    return words_[bit / 64] >> bit % 64 | words_[bit / 64 + 1] << 1 << (63 - bit % 64);
  }

 private:
  static constexpr std::int32_t kBorder = AutoRule::kMaxReach;
  [[nodiscard]] std::size_t index(Point at) const {
    return (at.y + kBorder) * row_words_ * 64 + at.x + kBorder;
  }

  std::size_t row_words_;
  std::vector<std::uint64_t> words_;
};

/// A saved tile's rule, cell, flips and id.
using SavedChoices = std::set<std::array<std::int32_t, 4>>;

class RuleRunner {
 public:
  /// A flipped match takes the choice of LDtk before 1.3.4 wherever `older` has that choice.
  RuleRunner(const AutoLayer& layer, const IntGrid& grid, const Cells& values,
             SavedChoices older = {})
      : layer_(layer),
        grid_(grid),
        older_(std::move(older)),
        values_(std::int64_t{grid.size.x} * grid.size.y),
        open_(layer.size, false) {
    for (const Cell cell : values) values_[cell.at.y * grid.size.x + cell.at.x] = cell.tile.atlas.x;
    for (Point at; at.y < layer.size.y; ++at.y) {
      for (at.x = 0; at.x < layer.size.x; ++at.x) open_.set(at, true);
    }
    for (const Point at : layer.killed) open_.set(at, false);
  }

  std::vector<AutoTile> run() && {
    std::vector<std::size_t> starts;
    for (const AutoRule& rule : layer_.rules) {
      starts.push_back(tiles_.size());
      if (!rule.choices.empty()) apply(rule);
    }
    // The first rule's tiles are drawn last.
    starts.push_back(tiles_.size());
    for (std::size_t i = 1; i < starts.size(); ++i)
      std::reverse(tiles_.data() + starts[i - 1], tiles_.data() + starts[i]);
    std::ranges::reverse(tiles_);
    return std::move(tiles_);
  }

 private:
  [[nodiscard]] bool meets(std::int32_t wanted, std::int32_t value) const {
    const std::int32_t named = std::abs(wanted);
    if (named < 1000) return (value == named) == (wanted > 0);
    if (named == AutoRule::kAnything) return (value != 0) == (wanted > 0);
    const auto group = grid_.groups.find(value);
    return (group != grid_.groups.end() && group->second == named / 1000 - 1) == (wanted > 0);
  }

  /// The cells that meet a condition.
  const BitPlane& plane_for(std::int32_t wanted, std::optional<std::int32_t> outside) {
    const bool holds_outside = outside && meets(wanted, *outside);
    const Point size = CellBox{{}, layer_.size}.with(grid_.size).max;
    const auto [found, is_new] = planes_.try_emplace({wanted, holds_outside}, size, holds_outside);
    auto value = values_.begin();
    for (Point at; is_new && at.y < grid_.size.y; ++at.y) {
      for (at.x = 0; at.x < grid_.size.x; ++at.x) found->second.set(at, meets(wanted, *value++));
    }
    return found->second;
  }

  /// LDtk passes over a rule unless each value that it names is in a block of 10 by 10 cells that
  /// the pattern touches. That matters only where the value past the edge would have matched.
  [[nodiscard]] bool has_values_nearby(const AutoRule& rule, Point at) const {
    const Point reach{rule.reach, rule.reach};
    const CellBox all{{}, grid_.size - Point{1, 1}};
    if (!layer_.needs_values_nearby || (all.contains(at - reach) && all.contains(at + reach)))
      return true;
    const Point first{(at.x - rule.reach) / 10 * 10, (at.y - rule.reach) / 10 * 10};
    const Point last{std::min((at.x + rule.reach) / 10 * 10 + 9, all.max.x),
                     std::min((at.y + rule.reach) / 10 * 10 + 9, all.max.y)};
    return std::ranges::all_of(rule.conditions, [&](const AutoRule::Condition& condition) {
      if (condition.wanted < 0 || condition.wanted == AutoRule::kAnything) return true;
      for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
          if (meets(condition.wanted, values_[y * grid_.size.x + x])) return true;
        }
      }
      return false;
    });
  }

  /// Whether the rule's modulo, chance and noise let it apply at a cell.
  [[nodiscard]] bool is_allowed(const AutoRule& rule, Point at) const {
    using Checker = AutoRule::Checker;
    const Point moved = at - rule.modulo_offset;
    const std::int32_t x =
        rule.checker == Checker::horizontal ? at.x + at.y / rule.modulo.y % 2 : moved.x;
    const std::int32_t y =
        rule.checker == Checker::vertical ? at.y + at.x / rule.modulo.x % 2 : moved.y;
    return x % rule.modulo.x == 0 && y % rule.modulo.y == 0 &&
           (rule.chance >= 1 || ldtk_random(layer_.seed + rule.uid, at, 100) < rule.chance * 100) &&
           (!rule.noise || ldtk_noise(*rule.noise, layer_.seed, at) >= 0) &&
           has_values_nearby(rule, at);
  }

  void apply(const AutoRule& rule) {
    std::vector<const BitPlane*> planes;
    planes.reserve(rule.conditions.size());
    for (const auto& condition : rule.conditions)
      planes.push_back(&plane_for(condition.wanted, rule.outside));
    const int allowed_flips = (rule.flips_x ? 1 : 0) | (rule.flips_y ? 2 : 0);
    for (Point first; first.y < layer_.size.y; ++first.y) {
      for (first.x = 0; first.x < layer_.size.x; first.x += 64) {
        std::array<std::uint64_t, 4> matches{};
        for (int flips = 0; flips < 4; ++flips) {
          if ((flips & ~allowed_flips) == 0) matches[flips] = open_.from(first);
          for (std::size_t i = 0; i < planes.size() && matches[flips] != 0; ++i)
            matches[flips] &= planes[i]->from(first + mirrored(rule.conditions[i].step, flips));
        }
        for (std::uint64_t left = matches[0] | matches[1] | matches[2] | matches[3]; left != 0;
             left &= left - 1) {
          const int bit = std::countr_zero(left);
          const Point at = first + Point{bit, 0};
          if (!is_allowed(rule, at)) continue;
          for (int flips = 0; flips < 4; ++flips) {
            if ((matches[flips] >> bit & 1) == 0) continue;
            add_tiles(rule, at, flips);
            if (rule.stops_later_rules) break;
          }
        }
      }
    }
  }

  static Point mirrored(Point step, int flips) {
    return {(flips & 1) != 0 ? -step.x : step.x, (flips & 2) != 0 ? -step.y : step.y};
  }

  [[nodiscard]] Point atlas_of(std::int32_t id) const {
    return {id % layer_.columns, id / layer_.columns};
  }

  /// Where one tile of a stamp lies from the cell, in pixels.
  [[nodiscard]] Point stamp_offset(const AutoRule& rule, CellBox stamp, Point atlas) const {
    const Vec2d tiles = to_vector(atlas - stamp.min) -
                        Affine::scale(rule.pivot)(to_vector(stamp.max - stamp.min)) + layer_.pivot;
    const Vec2d pixels = Box2d().grown(kMaxCoordinate).clamp(tiles * (1.0 * layer_.cell_size));
    return {static_cast<std::int32_t>(pixels.x), static_cast<std::int32_t>(pixels.y)};
  }

  void add_tiles(const AutoRule& rule, Point at, int flips) {
    const std::int64_t seed = layer_.seed + rule.uid;
    const std::int32_t cell = at.y * layer_.size.x + at.x;
    const auto choice_for = [&](int salt) -> const std::vector<std::int32_t>& {
      return rule.choices[ldtk_random(seed + salt, at, std::ssize(rule.choices))];
    };
    const bool keeps_older = !older_.empty() && !choice_for(0).empty() &&
                             older_.contains({rule.uid, cell, flips, choice_for(0).front()});
    const int salt = keeps_older ? 0 : flips;
    const std::vector<std::int32_t>& ids = choice_for(salt);
    const Point offset = rule.offset + rule.scatter.min +
                         Point{ldtk_random(seed + salt, at, columns_of(rule.scatter)),
                               ldtk_random(seed + 1, at, rows_of(rule.scatter))};
    CellBox stamp;
    for (std::size_t i = 0; rule.is_stamp && i < ids.size(); ++i)
      stamp = i == 0 ? CellBox{atlas_of(ids[i]), atlas_of(ids[i])} : stamp.with(atlas_of(ids[i]));
    const bool can_hide = rule.offset == Point() && rule.scatter == CellBox() && rule.alpha >= 1;
    if (rule.stops_later_rules) open_.set(at, false);
    for (const std::int32_t id : ids) {
      const Point atlas = atlas_of(id);
      const Point shift =
          mirrored(offset + (rule.is_stamp ? stamp_offset(rule, stamp, atlas) : Point()), flips);
      const auto times = [](Point cells, std::int64_t side, Point plus) {
        return Point{static_cast<std::int32_t>(cells.x * side + plus.x),
                     static_cast<std::int32_t>(cells.y * side + plus.y)};
      };
      tiles_.push_back({times(at, layer_.cell_size, shift),
                        times(atlas, layer_.pitch, {layer_.padding, layer_.padding}), flips, id,
                        rule.uid, cell, rule.alpha});
      if (can_hide && id < std::ssize(layer_.opaque) && layer_.opaque[id] == '1')
        open_.set(at, false);
    }
    // No file within the size limit could hold more.
    if (constexpr std::int64_t kMaxTiles = limits::kFileBytes / 50;
        std::ssize(tiles_) > kMaxTiles) {
      fail(code::kLimit, layer_.where,
           fmt::format("the rules of layer {} make more than the limit of {} tiles",
                       in_quotes(layer_.path), with_commas(kMaxTiles)));
    }
  }

  const AutoLayer& layer_;
  const IntGrid& grid_;
  SavedChoices older_;
  std::vector<std::int32_t> values_;  ///< The IntGrid, in reading order.
  BitPlane open_;                     ///< The cells that later rules may still draw on.
  std::map<std::pair<std::int32_t, bool>, BitPlane> planes_;
  std::vector<AutoTile> tiles_;
};

/// Each cell's tiles, as indices into `tiles` in their order. Tiles outside the layer go last.
struct TilesByCell {
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> indices;

  TilesByCell(std::span<const AutoTile> tiles, std::size_t cells)
      : starts(cells + 3), indices(tiles.size()) {
    const auto slot = [cells](const AutoTile& tile) {
      return std::min<std::size_t>(tile.cell, cells);
    };
    for (const AutoTile& tile : tiles) ++starts[slot(tile) + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t i = 0; i < tiles.size(); ++i) indices[starts[slot(tiles[i]) + 1]++] = i;
  }
  [[nodiscard]] std::span<const std::uint32_t> at(std::size_t cell) const {
    return std::span(indices).subspan(starts[cell], starts[cell + 1] - starts[cell]);
  }
};

CellDifference auto_tile_difference(const AutoLayer& layer, std::size_t cell,
                                    const AutoTile* expected, const AutoTile* actual) {
  const auto tile = [&](const AutoTile* own) {
    return own == nullptr ? std::nullopt
                          : std::optional(Tile{0,
                                               {own->id % layer.columns, own->id / layer.columns},
                                               (own->flips & 3) * kFlipH});
  };
  const auto words = [](const AutoTile* own) {
    return own == nullptr
               ? "nothing more"
               : fmt::format("tile {}{} of rule {} at pixel {}", own->id,
                             own->flips == 0 ? "" : fmt::format(", flips {},", own->flips),
                             own->rule, to_text(own->pixel));
  };
  const std::size_t width = std::max(layer.size.x, 1);
  return {{static_cast<std::int32_t>(cell % width), static_cast<std::int32_t>(cell / width)},
          tile(expected),
          tile(actual),
          {words(expected), words(actual)}};
}

void compare_auto_tiles(const AutoLayer& layer, std::span<const AutoTile> expected,
                        std::span<const AutoTile> actual, LayerDifference& found) {
  const std::size_t cells = static_cast<std::size_t>(layer.size.x) * layer.size.y;
  const TilesByCell wanted(expected, cells);
  const TilesByCell saved(actual, cells);
  for (std::size_t cell = 0; cell <= cells; ++cell) {
    const auto ours = wanted.at(cell);
    const auto theirs = saved.at(cell);
    const auto [e, a] = std::ranges::mismatch(
        ours, theirs, [&](auto i, auto j) { return expected[i] == actual[j]; });
    if (e == ours.end() && a == theirs.end()) continue;
    ++(theirs.empty() ? found.missing : ours.empty() ? found.extra : found.different);
    if (found.first.size() == LayerDifference::kListed) continue;
    found.first.push_back(auto_tile_difference(layer, cell,
                                               e == ours.end() ? nullptr : &expected[*e],
                                               a == theirs.end() ? nullptr : &actual[*a]));
  }
  if (!found.same()) return;
  // Every cell has its tiles, so they are saved in the wrong order.
  const auto [e, a] = std::ranges::mismatch(expected, actual);
  found.different = 1;
  found.first.push_back(auto_tile_difference(layer, e->cell, &*e, &*a));
}

}  // namespace

RebuiltAutoLayer rebuild_auto_layer(const AutoLayer& layer, const IntGrid& grid,
                                    const Cells& values) {
  RebuiltAutoLayer rebuilt{RuleRunner(layer, grid, values).run(), {.layer = layer.path}};
  std::vector<bool> is_drawn(static_cast<std::size_t>(layer.size.x) * layer.size.y);
  for (const AutoTile& tile : rebuilt.tiles) is_drawn[tile.cell] = true;
  rebuilt.difference.cells = std::count(is_drawn.begin(), is_drawn.end(), true);
  const std::vector<AutoTile> saved = saved_tiles(layer);
  if (saved == rebuilt.tiles) return rebuilt;
  compare_auto_tiles(layer, rebuilt.tiles, saved, rebuilt.difference);
  if (rebuilt.difference.missing + rebuilt.difference.extra > 0) return rebuilt;
  SavedChoices flipped;
  for (const AutoTile& tile : saved) {
    if (tile.flips != 0) flipped.insert({tile.rule, tile.cell, tile.flips, tile.id});
  }
  rebuilt.has_older_flips =
      !flipped.empty() && saved == RuleRunner(layer, grid, values, std::move(flipped)).run();
  if (rebuilt.has_older_flips)
    rebuilt.difference = {.layer = layer.path, .cells = rebuilt.difference.cells};
  return rebuilt;
}

}  // namespace sortie::level
