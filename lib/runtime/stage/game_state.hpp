#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/spatial/bucket_grid.hpp"
#include "runtime/stage/zone.hpp"

namespace sortie::stage {

/// The zones that end one side's bullets. Copies of a world share them.
struct Walls {
  std::vector<Zone> zones;  ///< At least one.
  Box2d bounds;
  BucketGrid grid;
};

/// A bullet as a game is told of it.
struct BulletSighting {
  std::uint64_t born = 0;  ///< As in `BulletTag`.
  Vec2d position;
  double heading = 0;  ///< Degrees, unwrapped.
  std::uint32_t gun = 0;
  bool is_friendly = false;
  bool is_harmless = false;
};

/// A part of the last step's sweep that no live row shows: the bullet has gone, or has bounced.
struct Passage {
  SweptShape shape;
  BulletSighting bullet;
};

/// A tick in which something was created.
struct BirthTick {
  std::uint64_t first_born = 0;
  std::int64_t tick = 0;
};

/// What a world keeps only when a game plays it.
struct GameState {
  /// In order. A bullet's age is found here, so that no bullet need carry it.
  std::vector<BirthTick> births;
  std::size_t births_after_pruning = 0;
  std::vector<Passage> passages;
  std::array<std::shared_ptr<const Walls>, 2> walls;  ///< For hostile bullets, then for friendly.
  std::int64_t safe_until = 0;                        ///< No step up to this tick hits the player.
  double graze_radius = 0;
  std::int64_t grazes = 0;

  [[nodiscard]] std::int64_t birth_tick(std::uint64_t born) const {
    return (std::ranges::upper_bound(births, born, {}, &BirthTick::first_born) - 1)->tick;
  }
};

}  // namespace sortie::stage
