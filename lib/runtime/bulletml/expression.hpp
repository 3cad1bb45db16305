#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/math/expression.hpp"
#include "runtime/support/limits.hpp"

namespace sortie::bulletml {

/// Each level of brackets can hold back a sum and a product.
inline constexpr std::size_t kExpressionStack = 2 * limits::kNesting + 8;

/// Far below overflow, so that no sum or ramp of such values can reach infinity within a run.
inline constexpr double kLargestValue = 1e100;

/// A run of terms or, if that is empty, a constant.
struct Expression {
  double constant = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint8_t arity = 0;  ///< The highest `$n` in it.
  bool draws = false;      ///< The expression uses `$rand`.
};

}  // namespace sortie::bulletml
