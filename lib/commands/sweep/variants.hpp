#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sortie::suite {

inline constexpr std::int64_t kMaxVariants = 1'000'000;

/// One `--vary`: a field, and the values that it takes, as `--set` would be given them.
struct Axis {
  std::string path;
  std::vector<std::string> values;
};

/// `PATH=1,2,3` or `PATH=0..1:0.1`, or a mix. A comma inside brackets or quotes splits nothing, and
/// ranges are exact in decimal. Throws `Error`.
Axis parse_axis(std::string_view text);

/// `0..99`, `1,5,9`, or a mix. Throws `Error`.
Axis parse_seeds(std::string_view text);

/// How many combinations there are. Throws `Error` past `kMaxVariants`.
std::int64_t count_variants(std::span<const Axis> axes);

/// A value from each axis. The last axis changes fastest, as in nested loops.
std::vector<std::string_view> variant_values(std::span<const Axis> axes, std::int64_t index);

}  // namespace sortie::suite
