#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace sortie {

/// One step of an expression in postfix order. BulletML has the operators up to `remainder`.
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
    remainder,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    min,
    max,
    pow,
    atan2,
    sin,
    cos,
    sqrt,
    abs,
    floor,
    choose,
    clamp,
    lerp,
    curve
  };
  Op op = Op::number;
  bool immediate = false;      ///< The right operand is `number`, and not on the stack.
  std::uint8_t parameter = 0;  ///< From 0. For `curve`, how many operands it has.
  double number = 0;
};

/// Any of the five operators of arithmetic. The divisor is not zero.
inline double apply(Term::Op op, double left, double right) {
  if (op == Term::Op::add) return left + right;
  if (op == Term::Op::multiply) return left * right;
  if (op == Term::Op::subtract) return left - right;
  return op == Term::Op::divide ? left / right : std::fmod(left, right);
}

inline bool divides(Term::Op op) { return op == Term::Op::divide || op == Term::Op::remainder; }

/// A number for each of several things: `all` alone, or `all` times each one's own.
struct Numbers {
  double all = 0;
  const double* each = nullptr;

  [[nodiscard]] double at(std::size_t index) const {
    return each == nullptr ? all : all * each[index];
  }
};

/// Works out expressions for many things at once, in vector code, to the same bits on every CPU.
///
/// A division by zero, or the root of a negative number, gives NaN. So does whatever uses that
/// value, but the branch that `choose` does not take is not used.
class Evaluator {
 public:
  /// `terms` has no `random`, and a parameter with `each` has an `all` of 1. A result that differs
  /// between the `count` things is written to `out`.
  Numbers evaluate(std::span<const Term> terms, const Numbers* parameters, std::uint32_t count,
                   double* out);

 private:
  std::vector<Numbers> stack_;
  std::vector<double> cells_;
};

/// For a result of `evaluate`. False if there is a NaN.
bool are_within(Numbers numbers, std::uint32_t count, double min, double max);

}  // namespace sortie
