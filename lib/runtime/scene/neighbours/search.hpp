#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/scene/neighbours/agent_grid.hpp"

namespace sortie::scene {

/// Neighbours are summed as whole multiples of a small step, so that no order can change a sum.
/// These are the steps in one unit: powers of two that depend on the radius alone.
struct FixedPoint {
  static constexpr float kCourse = 0x1p20F;
  float offset = 0;
  float repulsion = 0;
  float reach = 0;  ///< The power of two that is next above the radius, or at it.

  static FixedPoint for_radius(float radius);
  /// Whether terms fit 32 bits, for all but very near neighbours.
  [[nodiscard]] bool is_narrow() const { return offset * reach <= 0x1p20F; }
};

/// Everyone who asks about one group, at radii of one scale.
struct NeighbourQuery {
  FixedPoint fixed_point;
  float radius = 0;  ///< The greatest of `radii`.
  bool has_one_radius = true;
  std::vector<Row> members;
  std::vector<Row> askers;
  std::vector<float> radii;             ///< By asker.
  std::vector<std::uint8_t> is_member;  ///< By asker.
  bool askers_are_members = false;      ///< The two lists are the same.
};

/// Answers queries, keeping its buffers between them.
class NeighbourSearch {
 public:
  /// Sorts the agents into cells, and returns the number of pairs that `answer` will test.
  std::int64_t prepare(const NeighbourQuery& query, const State& state, Workers* workers);
  /// Fills `answers`, by asker.
  void answer(const NeighbourQuery& query, const State& state, std::span<Neighbours> answers,
              Workers* workers);

  /// Askers that lie side by side in one line of cells, and so share their candidates.
  struct AskerGroup {
    static constexpr std::uint32_t kSize = AgentGrid::kPadding;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  /// Runs of the members' grid.
  struct Candidates {
    std::array<std::uint32_t, 6> begin, end;
    std::size_t runs = 0;
  };

 private:
  [[nodiscard]] Candidates candidates(std::uint32_t first_cell, std::uint32_t last_cell) const;
  [[nodiscard]] Neighbours sum_widely(const NeighbourQuery& query, const State& state,
                                      const AgentGrid& askers, std::uint32_t at) const;

  AgentGrid members_;
  AgentGrid askers_;
  std::vector<AskerGroup> groups_;
};

/// A group's sums in 32 bits, an asker a lane. An asker that is a member is among its own.
struct GroupSums {
  using Lanes = std::array<std::int32_t, NeighbourSearch::AskerGroup::kSize>;
  static constexpr std::int32_t kMaxNeighbours = 511;  ///< More could overflow.
  Lanes count, too_near;  ///< `too_near` flags a neighbour whose term overflows.
  Lanes offset_x, offset_y, course_x, course_y, repulsion_x, repulsion_y;
};

/// Rounds to the nearest whole number when added to a float below 2^22, and leaves that number in
/// the low bits.
inline constexpr float kRounder = 0x1.8p23F;

/// Turns each velocity from `begin` to `end` into `kRounder` plus its unit vector in steps.
void scale_courses(AgentGrid& grid, std::size_t begin, std::size_t end);

void sum_group(const AgentGrid& members, const NeighbourSearch::Candidates& candidates,
               const AgentGrid& askers, NeighbourSearch::AskerGroup group,
               const float* squared_radii, const FixedPoint& fixed_point, GroupSums& sums);

}  // namespace sortie::scene
