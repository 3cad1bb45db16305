#pragma once

#include <cstdint>
#include <string_view>

// Goldens, shards and random streams depend on these values, so they can never change.

namespace sortie {

/// Folds `value` into `hash` (the SplitMix64 finaliser). The order of calls matters.
constexpr std::uint64_t hash_step(std::uint64_t hash, std::uint64_t value) {
  std::uint64_t mixed = (hash ^ value) + 0x9e3779b97f4a7c15ULL;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9ULL;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebULL;
  return mixed ^ (mixed >> 31);
}

/// FNV-1a, then mixed so that every bit is usable.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325ULL;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3ULL;
  return hash_step(hash, text.size());
}

}  // namespace sortie
