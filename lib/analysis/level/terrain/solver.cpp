// A complete tile set grants every wish, and the work ends there. Otherwise this is a hard problem,
// and the cells round each seam are annealed: they choose again and again with less and less noise.
#include "analysis/level/terrain/solver.hpp"

#include <algorithm>
#include <utility>

#include "sortie/core/hash.hpp"

namespace sortie::level {
namespace {

constexpr std::uint32_t kNoCell = TerrainField::kNoCell;
// What each fault costs. A cell cannot miss enough plain wishes to be worth one seam.
constexpr int kMissedWish = 8;
constexpr int kSeamCost = 128;
constexpr int kMissedPaint = 1024;
// Breaks a tie: a cell that cannot end its terrain should continue it, and not start another.
constexpr int kStrayTerrain = 2;
constexpr int kFreshAnnealings = 12;
constexpr int kRepairAnnealings = 3;
constexpr std::array kNoise{640, 512, 416, 352, 288, 240, 192, 160, 128, 80};

using CellList = std::vector<std::uint32_t>;

class TerrainSolver {
 public:
  TerrainSolver(const TerrainField& field, std::span<const TerrainPattern> patterns,
                std::span<const TerrainWish> wishes, const PatternChoice& saved)
      : field_(field),
        patterns_(patterns),
        wishes_(wishes),
        saved_(saved),
        in_group_(field.size()) {
    for (std::uint32_t index = 0; index < patterns.size(); ++index) {
      if (!patterns[index].tiles.empty()) offered_[patterns[index].center].push_back(index);
    }
    for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
      if (!wishes[cell].is_pinned) free_.push_back(cell);
    }
  }

  PatternChoice solve(PatternChoice best) {
    PatternChoice fresh = wished(Meeting::none);
    if (std::ranges::all_of(
            free_, [&](auto cell) { return patterns_[fresh[cell]].bits == wishes_[cell].bits; }))
      return fresh;
    remove_seams(fresh);
    for (const std::uint32_t cell : free_) {
      if (best[cell] == kNoPattern) best[cell] = fresh[cell];
    }
    // Each repair lowers the misfit, and restoring never raises it, so this ends.
    while (repair(best, fresh)) restore_saved(best);
    return best;
  }

 private:
  /// Which terrain a junction is first given where several meet.
  enum class Meeting { none, lowest, highest };
  /// `misfit` counts only what justifies replacing a tile. `preference` adds the ways to break a
  /// tie.
  enum class Measure { misfit, preference };

  /// Searches from the wishes and the places alone, whatever the cells hold now.
  void remove_seams(PatternChoice& best) {
    if (near_seams(best).empty()) return;
    settle(best, near_seams(best));
    for (const Meeting rule : {Meeting::lowest, Meeting::highest}) {
      PatternChoice other = wished(rule);
      settle(other, near_seams(other));
      take_where_better(best, other, Measure::preference);
    }
    anneal(best, kFreshAnnealings, Measure::preference);
  }

  /// Changes only cells at or next to a misfit, and tries the smallest changes first. Returns
  /// whether any cell changed.
  bool repair(PatternChoice& best, const PatternChoice& fresh) {
    const PatternChoice before = best;
    const auto is_misfit = [&](std::uint32_t cell) {
      return cost_of({&cell, 1}, best, Measure::misfit) > 0;
    };
    PatternChoice other = best;
    settle(other, cells_near(is_misfit));
    take_where_better(best, other, Measure::misfit);

    other = best;
    const CellList cells = cells_near(is_misfit);
    for (const std::uint32_t cell : cells) other[cell] = fresh[cell];
    settle(other, cells);
    take_where_better(best, other, Measure::misfit);

    anneal(best, kRepairAnnealings, Measure::misfit);
    return best != before;
  }

  void anneal(PatternChoice& best, int rounds, Measure measure) {
    for (int round = 0; round < rounds; ++round) {
      const CellList cells = near_seams(best);
      if (cells.empty()) break;
      PatternChoice other = best;
      for (const int noise : kNoise) {
        for (const std::uint32_t cell : cells) other[cell] = cheapest(cell, other, noise, round);
      }
      settle(other, cells);
      take_where_better(best, other, measure);
    }
  }

  /// Undoes every change that gains nothing: of a whole patch, of one cell, or of the cells round
  /// one side or corner.
  void restore_saved(PatternChoice& best) {
    const auto is_changed = [&](std::uint32_t cell) {
      return saved_[cell] != kNoPattern && saved_[cell] != best[cell];
    };
    bool has_restored = true;
    const auto restore = [&](std::span<const std::uint32_t> cells) {
      has_restored |= take_if_gains(0, best, saved_, cells, Measure::misfit);
    };
    CellList sharers;
    while (std::exchange(has_restored, false)) {
      each_patch(is_changed, restore);
      for (const std::uint32_t cell : free_) {
        if (is_changed(cell)) restore({&cell, 1});
        for (const Junction& junction : field_.junctions) {
          if (!is_changed(cell)) break;
          sharers.clear();
          field_.each_sharer(cell, junction, [&](std::uint32_t other, int) {
            if (is_changed(other)) sharers.push_back(other);
          });
          if (sharers.size() > 1 && cell == std::ranges::min(sharers)) restore(sharers);
        }
      }
    }
  }

  /// Compares each patch of touching cells in which the two differ.
  void take_where_better(PatternChoice& best, const PatternChoice& other, Measure measure) {
    each_patch([&](std::uint32_t cell) { return best[cell] != other[cell]; },
               [&](const CellList& patch) { take_if_gains(1, best, other, patch, measure); });
  }

  /// Visits each patch of touching cells that pass the test.
  template <class Test, class Visit>
  void each_patch(Test test, Visit visit) const {
    std::vector<bool> reached(field_.size());
    CellList patch;
    const auto reach = [&](std::uint32_t cell) {
      if (cell == kNoCell || reached[cell] || !test(cell)) return;
      reached[cell] = true;
      patch.push_back(cell);
    };
    for (const std::uint32_t start : free_) {
      patch.clear();
      reach(start);
      // NOLINTNEXTLINE(modernize-loop-convert): it grows.
      for (std::size_t next = 0; next < patch.size(); ++next) {
        for (const std::uint32_t neighbour : field_.neighbours(patch[next])) reach(neighbour);
      }
      if (!patch.empty()) visit(patch);
    }
  }

  /// Gives the cells their patterns in `other`, if that lowers the cost by `min_gain` or more.
  bool take_if_gains(int min_gain, PatternChoice& best, const PatternChoice& other,
                     std::span<const std::uint32_t> cells, Measure measure) {
    const std::int64_t before = cost_of(cells, best, measure);
    PatternChoice undo;
    undo.reserve(cells.size());
    for (const std::uint32_t cell : cells) undo.push_back(std::exchange(best[cell], other[cell]));
    if (before - cost_of(cells, best, measure) >= min_gain) return true;
    for (std::size_t i = 0; i < cells.size(); ++i) best[cells[i]] = undo[i];
    return false;
  }

  std::int64_t cost_of(std::span<const std::uint32_t> cells, const PatternChoice& choice,
                       Measure measure) {
    for (const std::uint32_t cell : cells) in_group_[cell] = true;
    // A seam inside the group is met from both its cells.
    const auto weight = [&](std::uint32_t other) {
      return in_group_[other] ? kSeamCost / 2 : kSeamCost;
    };
    std::int64_t cost = 0;
    for (const std::uint32_t cell : cells)
      cost += wish_cost(wishes_[cell], choice[cell], measure) + seam_cost(cell, choice, weight);
    for (const std::uint32_t cell : cells) in_group_[cell] = false;
    return cost;
  }

  static int cost_of_missing(const TerrainWish& wish, int peering, Measure measure) {
    if ((wish.painted >> peering & 1) != 0) return kMissedPaint;
    if ((wish.old_seams >> peering & 1) != 0) return kSeamCost;
    // A Wang cell has no terrain of its own: any tile without a seam fits it, whatever the vote.
    return wish.center == kNoTerrain && measure == Measure::misfit ? 0 : kMissedWish;
  }

  [[nodiscard]] int wish_cost(const TerrainWish& wish, std::uint32_t pattern,
                              Measure measure) const {
    int cost = 0;
    for (const Junction& junction : field_.junctions) {
      const std::int16_t wanted = wish.bits[junction.peering];
      const std::int16_t given = patterns_[pattern].bits[junction.peering];
      if (wanted == TerrainWish::kEither || wanted == given) continue;
      cost += cost_of_missing(wish, junction.peering, measure);
      if (measure == Measure::preference && wanted == kNoTerrain && given != wish.center)
        cost += kStrayTerrain;
    }
    return cost;
  }

  template <class Weight>
  [[nodiscard]] int seam_cost(std::uint32_t cell, const PatternChoice& choice,
                              Weight weight) const {
    int cost = 0;
    for (const auto& [peering, sharers] : field_.junctions) {
      if ((wishes_[cell].old_seams >> peering & 1) != 0) continue;
      for (const Junction::Sharer& sharer : sharers) {
        const std::uint32_t other = field_.neighbours(cell)[sharer.neighbour];
        if (other != kNoCell &&
            patterns_[choice[other]].bits[sharer.peering] != patterns_[choice[cell]].bits[peering])
          cost += weight(other);
      }
    }
    return cost;
  }

  /// Each cell by its own wishes.
  [[nodiscard]] PatternChoice wished(Meeting rule) const {
    PatternChoice choice = saved_;
    std::map<TerrainWish, std::uint32_t> known;
    for (const std::uint32_t cell : free_) {
      TerrainWish wish = wishes_[cell];
      for (const Junction& junction : field_.junctions) {
        std::int16_t& bit = wish.bits[junction.peering];
        if (bit != TerrainWish::kEither) continue;
        bit = rule == Meeting::none ? kNoTerrain : wish.center;
        field_.each_sharer(cell, junction, [&](std::uint32_t other, int) {
          const std::int16_t theirs = wishes_[other].center;
          bit = rule == Meeting::highest ? std::max(bit, theirs) : std::min(bit, theirs);
        });
      }
      const auto [found, is_new] = known.try_emplace(wish);
      if (is_new) {
        const std::vector<std::uint32_t>& offered = offered_.at(wish.center);
        found->second = *std::ranges::min_element(offered, {}, [&](std::uint32_t pattern) {
          return wish_cost(wish, pattern, Measure::preference);
        });
      }
      choice[cell] = found->second;
    }
    return choice;
  }

  /// The cells that pass the test and those that touch them, unless they are pinned.
  template <class Test>
  [[nodiscard]] CellList cells_near(Test test) const {
    std::vector<bool> is_near(field_.size());
    for (const std::uint32_t cell : free_) {
      if (!test(cell)) continue;
      is_near[cell] = true;
      for (const std::uint32_t neighbour : field_.neighbours(cell)) {
        if (neighbour != kNoCell) is_near[neighbour] = true;
      }
    }
    CellList cells;
    for (const std::uint32_t cell : free_) {
      if (is_near[cell]) cells.push_back(cell);
    }
    return cells;
  }

  [[nodiscard]] CellList near_seams(const PatternChoice& choice) const {
    return cells_near([&](std::uint32_t cell) {
      return seam_cost(cell, choice, [](std::uint32_t) { return 1; }) > 0;
    });
  }

  /// The cell's best pattern while its neighbours keep theirs, with up to `noise` added to each
  /// cost.
  [[nodiscard]] std::uint32_t cheapest(std::uint32_t cell, const PatternChoice& choice, int noise,
                                       int round) const {
    struct Demand {
      int peering;
      std::int16_t terrain;
      int cost;  ///< The cost of giving the junction any other terrain.
    };
    std::array<Demand, 48> demands;  // NOLINT(*-member-init)
    std::size_t count = 0;
    const TerrainWish& wish = wishes_[cell];
    for (const auto& [peering, sharers] : field_.junctions) {
      const std::size_t first = count;
      const auto demand = [&, own = peering](std::int16_t terrain, int cost) {
        std::size_t at = first;
        while (at < count && demands[at].terrain != terrain) ++at;
        if (at == count) demands[count++] = {own, terrain, 0};
        demands[at].cost += cost;
      };
      if (wish.bits[peering] != TerrainWish::kEither)
        demand(wish.bits[peering], cost_of_missing(wish, peering, Measure::preference));
      if (wish.bits[peering] == kNoTerrain) {
        // Any third terrain pays both demands, and these two pay one each.
        demand(kNoTerrain, kStrayTerrain);
        if (wish.center != kNoTerrain) demand(wish.center, kStrayTerrain);
      }
      if ((wish.old_seams >> peering & 1) != 0) continue;
      for (const Junction::Sharer& sharer : sharers) {
        const std::uint32_t other = field_.neighbours(cell)[sharer.neighbour];
        if (other != kNoCell) demand(patterns_[choice[other]].bits[sharer.peering], kSeamCost);
      }
    }
    std::uint64_t random = hash_step(hash_step(round, noise), field_.places[cell].key());
    std::pair<int, std::uint32_t> best{INT32_MAX, 0};
    for (const std::uint32_t pattern : offered_.at(wish.center)) {
      random = random * 6364136223846793005U + 1442695040888963407U;
      int cost = static_cast<int>((random >> 32) * noise >> 32) - (pattern == choice[cell] ? 1 : 0);
      for (const Demand& demand : std::span(demands).first(count))
        cost += patterns_[pattern].bits[demand.peering] != demand.terrain ? demand.cost : 0;
      best = std::min(best, {cost, pattern});
    }
    return best.second;
  }

  /// Until none of these cells can do better alone. Each change lowers the whole cost, so it ends.
  void settle(PatternChoice& choice, const CellList& cells) const {
    constexpr int kPasses = 16;
    bool has_changed = true;
    for (int pass = 0; pass < kPasses && std::exchange(has_changed, false); ++pass) {
      for (const std::uint32_t cell : cells) {
        const std::uint32_t pattern = cheapest(cell, choice, 0, 0);
        has_changed |= std::exchange(choice[cell], pattern) != pattern;
      }
    }
  }

  const TerrainField& field_;
  std::span<const TerrainPattern> patterns_;
  std::span<const TerrainWish> wishes_;
  const PatternChoice& saved_;
  CellList free_;                                               ///< The cells that are not pinned.
  std::vector<bool> in_group_;                                  ///< Scratch space for `cost_of`.
  std::map<std::int16_t, std::vector<std::uint32_t>> offered_;  ///< Patterns by centre.
};

}  // namespace

PatternChoice choose_patterns(const TerrainField& field, std::span<const TerrainPattern> patterns,
                              std::span<const TerrainWish> wishes, const PatternChoice& start,
                              const PatternChoice& saved) {
  return TerrainSolver(field, patterns, wishes, saved).solve(start);
}

}  // namespace sortie::level
