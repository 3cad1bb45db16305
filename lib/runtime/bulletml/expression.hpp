#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/support/limits.hpp"

namespace sortie::bulletml {

/// One step of an expression in postfix order.
struct Term {
  enum class Op : std::uint8_t {
    number,
    parameter,
    random,
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder
  };
  Op op = Op::number;
  bool immediate = false;      ///< The right operand is `number`, and not on the stack.
  std::uint8_t parameter = 0;  ///< From 0.
  double number = 0;
};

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

/// Any of the five binary operators. The divisor is not zero.
inline double apply(Term::Op op, double left, double right) {
  if (op == Term::Op::add) return left + right;
  if (op == Term::Op::multiply) return left * right;
  if (op == Term::Op::subtract) return left - right;
  return op == Term::Op::divide ? left / right : std::fmod(left, right);
}

inline bool divides(Term::Op op) { return op >= Term::Op::divide; }

}  // namespace sortie::bulletml
