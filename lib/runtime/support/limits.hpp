#pragma once

#include <cstddef>
#include <cstdint>

/// Input past one of these is refused, before anything is allocated for it.
namespace sortie::limits {

inline constexpr std::int64_t kFileBytes = std::int64_t{256} << 20;
inline constexpr std::int64_t kNesting = 128;
inline constexpr std::int64_t kLiveThings = 1'000'000;  ///< Agents or bullets.
inline constexpr std::int64_t kTicks = 10'000'000;
inline constexpr std::int64_t kGameTicks = 2'000'000'000;  ///< Some ticks are kept in 32 bits.
inline constexpr std::int64_t kSeed = (std::int64_t{1} << 53) - 1;
inline constexpr std::size_t kDifficulties = 64;  ///< As the schemas have it.
inline constexpr int kThreads = 1024;
inline constexpr std::int64_t kImageSide = 16'384;
inline constexpr std::int64_t kLayerCells = 16'777'216;
inline constexpr std::int64_t kDefaultMaxWork = 100'000'000'000;  ///< `--max-work`.

}  // namespace sortie::limits
