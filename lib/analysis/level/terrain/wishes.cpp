#include "analysis/level/terrain/wishes.hpp"

#include <algorithm>
#include <set>

namespace sortie::level {
namespace {

class WishMaker {
 public:
  WishMaker(const TerrainField& field, const TerrainJob& job,
            std::span<const TerrainPattern> patterns, const PatternChoice& present)
      : field_(field),
        job_(job),
        edit_(job.edit.value_or(TerrainEdit())),
        patterns_(patterns),
        present_(present),
        is_painted_(field.size()),
        wishes_(field.size()) {
    for (std::uint32_t cell = 0; cell < field.size(); ++cell) {
      is_painted_[cell] =
          std::binary_search(edit_.painted.begin(), edit_.painted.end(), field.places[cell]);
    }
  }

  std::vector<TerrainWish> make() && {
    if (job_.set.is_wang) {
      wish_by_vote();
    } else {
      wish_by_center();
    }
    for (std::uint32_t cell = 0; job_.edit && cell < field_.size(); ++cell) {
      if (!is_painted_[cell]) confine_to_edit(cell);
    }
    return std::move(wishes_);
  }

 private:
  [[nodiscard]] bool has_tile(std::uint32_t cell) const { return present_[cell] != kNoPattern; }
  [[nodiscard]] std::int16_t bit_of(std::uint32_t cell, int peering) const {
    return patterns_[present_[cell]].bits[peering];
  }
  [[nodiscard]] Point place_of(std::uint32_t cell, const Junction::Sharer& sharer) const {
    return neighbour_of(job_.grid, field_.places[cell],
                        job_.grid.adjacency().neighbours[sharer.neighbour]);
  }

  /// The pairs of terrains whose tiles have some terrain in common at their sides or corners.
  [[nodiscard]] std::set<std::pair<std::int16_t, std::int16_t>> joinable_terrains() const {
    std::map<std::int16_t, std::set<std::int16_t>> centers_by_bit;
    for (const TerrainPattern& pattern : patterns_) {
      for (const std::int16_t bit : pattern.bits) {
        if (bit != kNoTerrain) centers_by_bit[bit].insert(pattern.center);
      }
    }
    std::set<std::pair<std::int16_t, std::int16_t>> pairs;
    for (const auto& [bit, centers] : centers_by_bit) {
      for (const std::int16_t first : centers) {
        for (const std::int16_t second : centers) pairs.emplace(first, second);
      }
    }
    return pairs;
  }

  /// A junction wants a terrain if every cell that shares it has that terrain. A terrain ends at an
  /// empty cell, and at a terrain that the set cannot join it to.
  void wish_by_center() {
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell)
      wishes_[cell].center = is_painted_[cell] ? edit_.terrain : patterns_[present_[cell]].center;
    const auto joinable = joinable_terrains();
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      const std::int16_t center = wishes_[cell].center;
      for (const auto& [peering, sharers] : field_.junctions) {
        bool ends = false;
        bool meets = false;
        for (const Junction::Sharer& sharer : sharers) {
          const std::uint32_t other = field_.neighbours(cell)[sharer.neighbour];
          if (other == TerrainField::kNoCell) {
            ends |= !job_.extends_past || job_.extends_past->contains(place_of(cell, sharer));
          } else if (wishes_[other].center != center) {
            meets = true;
            ends |= !joinable.contains({center, wishes_[other].center});
          }
        }
        wishes_[cell].bits[peering] = ends ? kNoTerrain : meets ? TerrainWish::kEither : center;
      }
    }
  }

  /// A junction wants the colour that most of its tiles give it. In a tie, a tile that agrees with
  /// its other neighbours outweighs one that does not, and then the commoner colour wins.
  void wish_by_vote() {
    std::vector<int> weight(field_.size(), 1000);
    std::vector<std::int64_t> uses(job_.set.terrains.size() + 1);  // No colour comes first.
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      if (!has_tile(cell)) continue;
      for (const Junction& junction : field_.junctions) {
        const std::int16_t own = bit_of(cell, junction.peering);
        ++uses[own + 1];
        field_.each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
          if (has_tile(other) && bit_of(other, peering) != own) --weight[cell];
        });
      }
    }
    std::vector<std::pair<std::int16_t, int>> votes;
    for (std::uint32_t cell = 0; cell < field_.size(); ++cell) {
      for (const Junction& junction : field_.junctions) {
        votes.clear();
        bool is_painted = false;
        field_.each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
          is_painted |= is_painted_[other];
          if (has_tile(other)) votes.emplace_back(bit_of(other, peering), weight[other]);
        });
        std::optional<std::int16_t> asked;
        std::tuple<int, std::int64_t, std::int16_t> winner{0, 0, kNoTerrain};
        for (const auto& candidate : votes) {
          int total = 0;
          for (const auto& [colour, share] : votes) total += colour == candidate.first ? share : 0;
          winner = std::max(winner, {total, uses[candidate.first + 1], candidate.first});
          if (candidate.first == edit_.terrain) asked = edit_.background;
        }
        if (is_painted) asked = edit_.terrain;
        wishes_[cell].bits[junction.peering] = asked.value_or(std::get<2>(winner));
        if (asked) wishes_[cell].painted |= 1U << junction.peering;
      }
    }
  }

  [[nodiscard]] bool is_edited(std::uint32_t cell, const Junction& junction) const {
    // An empty cell asks nothing of a Wang tile, so only paint counts there.
    if (job_.set.is_wang) return (wishes_[cell].painted >> junction.peering & 1) != 0;
    return std::ranges::any_of(junction.sharers, [&](const Junction::Sharer& sharer) {
      const std::uint32_t other = field_.neighbours(cell)[sharer.neighbour];
      return other != TerrainField::kNoCell
                 ? is_painted_[other]
                 : std::binary_search(edit_.vacated.begin(), edit_.vacated.end(),
                                      place_of(cell, sharer));
    });
  }

  /// Makes each junction that the edit does not reach want to stay as it is, right or wrong.
  void confine_to_edit(std::uint32_t cell) {
    TerrainWish& wish = wishes_[cell];
    wish.is_pinned = has_tile(cell);
    for (const Junction& junction : field_.junctions) {
      if (is_edited(cell, junction)) {
        wish.is_pinned = false;
        continue;
      }
      std::int16_t& bit = wish.bits[junction.peering];
      if (has_tile(cell)) bit = bit_of(cell, junction.peering);
      field_.each_sharer(cell, junction, [&](std::uint32_t other, int peering) {
        if (has_tile(other) && bit_of(other, peering) != bit)
          wish.old_seams |= 1U << junction.peering;
      });
    }
  }

  const TerrainField& field_;
  const TerrainJob& job_;
  TerrainEdit edit_;
  std::span<const TerrainPattern> patterns_;
  const PatternChoice& present_;
  std::vector<bool> is_painted_;
  std::vector<TerrainWish> wishes_;
};

}  // namespace

std::vector<TerrainWish> terrain_wishes(const TerrainField& field, const TerrainJob& job,
                                        std::span<const TerrainPattern> patterns,
                                        const PatternChoice& present) {
  return WishMaker(field, job, patterns, present).make();
}

}  // namespace sortie::level
