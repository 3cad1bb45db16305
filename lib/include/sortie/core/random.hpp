#pragma once

#include <bit>
#include <cstdint>

#include "sortie/core/hash.hpp"

namespace sortie {

/// PCG32, seeded as Godot's `seed(N)` does it. Plain data: a copy repeats the same draws.
class Random {
 public:
  constexpr Random() : Random(0) {}
  explicit constexpr Random(std::uint64_t seed) {
    next();
    state_ += seed;
    next();
  }

  /// The stream of one agent or gun, so that adding another leaves its draws as they were.
  static constexpr Random stream(std::uint64_t run_seed, std::uint64_t id_hash) {
    return Random(hash_step(hash_step(0, run_seed), id_hash));
  }

  constexpr std::uint32_t next() {
    const std::uint64_t before = state_;
    state_ = before * kMultiplier + kIncrement;
    const auto folded = static_cast<std::uint32_t>((before ^ (before >> 18)) >> 27);
    return std::rotr(folded, static_cast<int>(before >> 59));
  }

  /// In [0, 1], as Godot's `randf()`.
  constexpr float unit() { return static_cast<float>(next()) / static_cast<float>(UINT32_MAX); }

  /// In [-1, 1].
  constexpr float signed_unit() { return unit() * 2 - 1; }

 private:
  static constexpr std::uint64_t kMultiplier = 6364136223846793005ULL;
  static constexpr std::uint64_t kIncrement = (1442695040888963407ULL << 1) | 1;
  std::uint64_t state_ = 0;
};

}  // namespace sortie
