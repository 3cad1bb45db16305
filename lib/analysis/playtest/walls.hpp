#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "analysis/playtest/skill.hpp"
#include "runtime/stage/model.hpp"
#include "runtime/trace/swept_shape.hpp"

namespace sortie::playtest {

/// Sees bullets that fly side by side, too close to pass between with ease, as one wall, and finds
/// the way round it. A wall is noticed from farther off than a single bullet.
class WallFinder {
 public:
  /// `seed` picks how each opening is misjudged.
  WallFinder(const stage::Model& model, const Limits& limits, std::uint64_t seed);

  /// Where to wait for the first wall to pass: in line with its best opening, or at `player` if the
  /// wall only bars the way home. Nothing if no wall is in the way, or no opening is in reach.
  /// `seen` is the field of one reaction ago.
  std::optional<Vec2d> shelter(std::span<const SweptShape> seen, Vec2d player, Vec2d home);

 private:
  /// A bullet that may be part of a wall, carried on to the present.
  struct Brick {
    std::uint64_t id = 0;
    Vec2d position;
    Vec2d velocity;
    double reach = 0;  ///< The bullet's radius plus the player's.
    double miss = 0;   ///< Once in a wall: how far along `aside()` of the player it will pass.
    std::uint32_t next_in_cell = stage::kNone;
    bool is_grouped = false;

    [[nodiscard]] Vec2d aside() const { return normalized(Vec2d{-velocity.y, velocity.x}); }
  };

  /// A place beside or between bricks, which moves with them.
  struct Opening {
    const Brick* edge = nullptr;
    Vec2d position;
    Vec2d velocity;
    double width = 0;  ///< Free for the player's centre.
  };

  /// A brick that will cross the player's place or its way home.
  struct Arrival {
    double ticks = 0;
    std::uint32_t brick = 0;

    auto operator<=>(const Arrival&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  static constexpr int kGridSide = 20;

  /// Its column and row in the grid. What lies outside shares the cells on the rim.
  [[nodiscard]] Vector2<int> cell_of(Vec2d place) const;
  void add_to_grid(Brick& brick);
  void collect_bricks(std::span<const SweptShape> seen, Vec2d player, Vec2d home);
  template <class Visit>
  void each_neighbour(const Brick& brick, double width, double ticks, Visit visit);
  bool group_wall(const Arrival& arrival, Vec2d player);
  Opening opening_past(const Brick& end, double side, double ticks);
  [[nodiscard]] std::optional<Vec2d> meeting_place(const Opening& opening, Vec2d player) const;
  std::optional<Vec2d> best_opening(Vec2d player, double ticks);

  stage::Field field_;
  Limits limits_;
  std::uint64_t seed_;
  double player_radius_;
  double player_speed_;
  double pixel_;
  double horizon_;  ///< Ticks before its arrival at which a wall is noticed.
  std::vector<Brick> bricks_;
  std::vector<Arrival> arrivals_;
  Vec2d grid_origin_;
  Vec2d cells_per_unit_;
  /// A list of `bricks_` for each cell.
  std::array<std::uint32_t, std::size_t{kGridSide} * kGridSide> first_in_cell_{};
  std::vector<Brick*> wall_;  ///< By `miss`.
  bool curls_round_ = false;  ///< The wall is a ring, or most of one, so it has no ends to use.
};

}  // namespace sortie::playtest
