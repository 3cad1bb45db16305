// A complete tile set grants every wish, and the work ends there. Otherwise this is a hard problem,
// and the cells round each seam are annealed: they choose again and again with less and less noise.
#include "analysis/terrain/solver.hpp"

#include <algorithm>
#include <utility>

#include "sortie/core/hash.hpp"

namespace sortie::tiles {
namespace {

constexpr std::uint32_t kNoCell = TerrainField::kNoCell;
// What each fault costs. A cell cannot miss enough plain wishes to be worth one seam.
constexpr int kMissedWish = 2;
constexpr int kSeamCost = 32;
constexpr int kMissedPaint = 256;
constexpr int kAnnealings = 12;
constexpr std::array kNoise{160, 128, 104, 88, 72, 60, 48, 40, 32, 20};

class TerrainSolver {
 public:
  TerrainSolver(const TerrainField& field, std::span<const TerrainPattern> patterns,
                std::span<const TerrainWish> wishes)
      : field_(field), patterns_(patterns), wishes_(wishes) {
    for (std::uint32_t index = 0; index < patterns.size(); ++index) {
      if (!patterns[index].tiles.empty()) offered_[patterns[index].center].push_back(index);
    }
  }

  PatternChoice solve() {
    PatternChoice best = wished(Meeting::none);
    if (near_seams(best).empty()) return best;
    settle(best, near_seams(best));
    for (const Meeting rule : {Meeting::lowest, Meeting::highest}) {
      PatternChoice other = wished(rule);
      settle(other, near_seams(other));
      take_where_better(best, other, false);
    }
    for (int round = 0; round < kAnnealings; ++round) {
      const std::vector<std::uint32_t> cells = near_seams(best);
      if (cells.empty()) break;
      PatternChoice other = best;
      for (const int noise : kNoise) {
        for (const std::uint32_t cell : cells) other[cell] = cheapest(cell, other, noise, round);
      }
      settle(other, cells);
      take_where_better(best, other, false);
    }
    return best;
  }

  /// Compares each patch of touching cells in which the two differ.
  void take_where_better(PatternChoice& best, const PatternChoice& other, bool or_as_good) const {
    std::vector<bool> reached(field_.size());
    std::vector<std::uint32_t> patch;
    for (std::uint32_t start = 0; start < field_.size(); ++start) {
      patch.clear();
      const auto reach = [&](std::uint32_t cell) {
        if (cell == kNoCell || reached[cell] || best[cell] == other[cell]) return;
        reached[cell] = true;
        patch.push_back(cell);
      };
      reach(start);
      // NOLINTNEXTLINE(modernize-loop-convert): it grows.
      for (std::size_t next = 0; next < patch.size(); ++next) {
        for (const std::uint32_t neighbour : field_.neighbours(patch[next])) reach(neighbour);
      }
      std::int64_t gain = 0;
      bool has_seam = false;
      for (const std::uint32_t cell : patch) {
        // A seam inside the patch is met from both its cells.
        const auto weight = [&](std::uint32_t neighbour) {
          return reached[neighbour] ? kSeamCost / 2 : kSeamCost;
        };
        const int seams = seam_cost(cell, other, weight);
        has_seam |= seams > 0;
        gain += wish_cost(wishes_[cell], best[cell]) + seam_cost(cell, best, weight) -
                wish_cost(wishes_[cell], other[cell]) - seams;
      }
      if (gain < 0 || (gain == 0 && (!or_as_good || has_seam))) continue;
      for (const std::uint32_t cell : patch) best[cell] = other[cell];
    }
  }

 private:
  /// Which terrain a junction is first given where several meet.
  enum class Meeting { none, lowest, highest };

  [[nodiscard]] int wish_cost(const TerrainWish& wish, std::uint32_t pattern) const {
    int cost = 0;
    for (const Junction& junction : field_.junctions) {
      const std::int16_t wanted = wish.bits[junction.peering];
      if (wanted == TerrainWish::kEither || wanted == patterns_[pattern].bits[junction.peering])
        continue;
      cost += (wish.painted >> junction.peering & 1) != 0 ? kMissedPaint : kMissedWish;
    }
    return cost;
  }

  template <class Weight>
  [[nodiscard]] int seam_cost(std::uint32_t cell, const PatternChoice& choice,
                              Weight weight) const {
    int cost = 0;
    for (const auto& [peering, sharers] : field_.junctions) {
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
    PatternChoice choice(field_.size());
    std::map<TerrainWish, std::uint32_t> known;
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      TerrainWish wish = wishes_[cell];
      for (const auto& [peering, sharers] : field_.junctions) {
        std::int16_t& bit = wish.bits[peering];
        if (bit != TerrainWish::kEither) continue;
        bit = rule == Meeting::none ? kNoTerrain : wish.center;
        for (const Junction::Sharer& sharer : sharers) {
          const std::int16_t theirs = wishes_[field_.neighbours(cell)[sharer.neighbour]].center;
          bit = rule == Meeting::highest ? std::max(bit, theirs) : std::min(bit, theirs);
        }
      }
      const auto [found, is_new] = known.try_emplace(wish);
      if (is_new) {
        const std::vector<std::uint32_t>& offered = offered_.at(wish.center);
        found->second = *std::ranges::min_element(
            offered, {}, [&](std::uint32_t pattern) { return wish_cost(wish, pattern); });
      }
      choice[cell] = found->second;
    }
    return choice;
  }

  /// The cells that have a seam, and those that touch them.
  [[nodiscard]] std::vector<std::uint32_t> near_seams(const PatternChoice& choice) const {
    std::vector<bool> is_near(field_.size());
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      if (seam_cost(cell, choice, [](std::uint32_t) { return 1; }) == 0) continue;
      for (const std::uint32_t neighbour : field_.neighbours(cell)) {
        if (neighbour != kNoCell) is_near[neighbour] = true;
      }
    }
    std::vector<std::uint32_t> cells;
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      if (is_near[cell]) cells.push_back(cell);
    }
    return cells;
  }

  /// The cell's best pattern while its neighbours keep theirs, with up to `noise` added to each
  /// cost.
  [[nodiscard]] std::uint32_t cheapest(std::uint32_t cell, const PatternChoice& choice, int noise,
                                       int round) const {
    struct Claim {
      int peering;
      std::int16_t terrain;
      int cost;  ///< Of giving the junction any other.
    };
    std::array<Claim, 48> claims;  // NOLINT(*-member-init)
    std::size_t count = 0;
    const TerrainWish& wish = wishes_[cell];
    for (const auto& [peering, sharers] : field_.junctions) {
      const std::size_t first = count;
      const auto claim = [&, own = peering](std::int16_t terrain, int cost) {
        std::size_t at = first;
        while (at < count && claims[at].terrain != terrain) ++at;
        if (at == count) claims[count++] = {own, terrain, 0};
        claims[at].cost += cost;
      };
      if (wish.bits[peering] != TerrainWish::kEither)
        claim(wish.bits[peering], (wish.painted >> peering & 1) != 0 ? kMissedPaint : kMissedWish);
      for (const Junction::Sharer& sharer : sharers) {
        const std::uint32_t other = field_.neighbours(cell)[sharer.neighbour];
        if (other != kNoCell) claim(patterns_[choice[other]].bits[sharer.peering], kSeamCost);
      }
    }
    std::uint64_t random = hash_step(hash_step(round, noise), field_.places[cell].key());
    std::pair<int, std::uint32_t> best{INT32_MAX, 0};
    for (const std::uint32_t pattern : offered_.at(wish.center)) {
      random = random * 6364136223846793005U + 1442695040888963407U;
      int cost = static_cast<int>((random >> 32) * noise >> 32) - (pattern == choice[cell] ? 1 : 0);
      for (const Claim& claim : std::span(claims).first(count))
        cost += patterns_[pattern].bits[claim.peering] != claim.terrain ? claim.cost : 0;
      best = std::min(best, {cost, pattern});
    }
    return best.second;
  }

  /// Until none of these cells can do better alone. Each change lowers the whole cost, so it ends.
  void settle(PatternChoice& choice, const std::vector<std::uint32_t>& cells) const {
    constexpr int kSweeps = 16;
    bool has_changed = true;
    for (int sweep = 0; sweep < kSweeps && std::exchange(has_changed, false); ++sweep) {
      for (const std::uint32_t cell : cells) {
        const std::uint32_t pattern = cheapest(cell, choice, 0, 0);
        has_changed |= std::exchange(choice[cell], pattern) != pattern;
      }
    }
  }

  const TerrainField& field_;
  std::span<const TerrainPattern> patterns_;
  std::span<const TerrainWish> wishes_;
  std::map<std::int16_t, std::vector<std::uint32_t>> offered_;  ///< By centre.
};

}  // namespace

PatternChoice choose_patterns(const TerrainField& field, std::span<const TerrainPattern> patterns,
                              std::span<const TerrainWish> wishes, PatternChoice present) {
  TerrainSolver solver(field, patterns, wishes);
  PatternChoice chosen = solver.solve();
  for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
    if (present[cell] == kNoPattern) present[cell] = chosen[cell];
  }
  solver.take_where_better(chosen, present, true);
  return chosen;
}

}  // namespace sortie::tiles
