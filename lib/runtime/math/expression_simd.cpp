#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <utility>

#include "runtime/math/expression.hpp"
#include "runtime/math/trig.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/math/expression_simd.cpp"
#include <hwy/foreach_target.h>
//
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sortie::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Op = Term::Op;

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
/// Things are taken this many at a time, so that the stack stays in the cache.
constexpr std::uint32_t kBatch = 256;

constexpr int operands_of(Op op) {
  if (op == Op::negate || (op >= Op::sin && op <= Op::floor)) return 1;
  return op < Op::choose ? 2 : 3;
}

/// `value`, or NaN where `operand` is.
template <class V>
HWY_INLINE V unless_nan(V operand, V value) {
  return hn::IfThenElse(hn::Eq(operand, operand), value, operand);
}

/// The sine of `degrees` plus `shift` quarter turns, by Taylor series about the nearest quarter.
template <class D, class V>
HWY_INLINE V sine_lanes(D d, V degrees, double shift) {
  constexpr std::array kOdd{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
                            -1.0 / 5040,          1.0 / 120,        -1.0 / 6,        1.0};
  constexpr std::array kEven{-1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320,
                             -1.0 / 720,         1.0 / 24,        -0.5,           1.0};
  const V nearest = hn::Floor(hn::Add(hn::Mul(degrees, hn::Set(d, 1.0 / 90)), hn::Set(d, 0.5)));
  const V x = hn::Mul(hn::Sub(degrees, hn::Mul(nearest, hn::Set(d, 90))), hn::Set(d, kPi / 180));
  const V square = hn::Mul(x, x);
  V odd = hn::Zero(d);
  V even = hn::Set(d, 1.0 / 20922789888000);
  for (std::size_t power = 0; power < kOdd.size(); ++power) {
    odd = hn::Add(hn::Mul(odd, square), hn::Set(d, kOdd[power]));
    even = hn::Add(hn::Mul(even, square), hn::Set(d, kEven[power]));
  }
  const V turns = hn::Mul(hn::Add(nearest, hn::Set(d, shift)), hn::Set(d, 0.25));
  const V share = hn::Sub(turns, hn::Floor(turns));
  const auto is_quarter = hn::Or(hn::Eq(share, hn::Set(d, 0.25)), hn::Eq(share, hn::Set(d, 0.75)));
  const V sine = hn::IfThenElse(is_quarter, even, hn::Mul(odd, x));
  return hn::IfThenElse(hn::Lt(share, hn::Set(d, 0.5)), sine, hn::Sub(hn::Zero(d), sine));
}

template <Op kOp, class V>
HWY_INLINE auto compared(V a, V b) {
  if constexpr (kOp == Op::less || kOp == Op::min) return hn::Lt(a, b);
  if constexpr (kOp == Op::at_most) return hn::Le(a, b);
  if constexpr (kOp == Op::greater || kOp == Op::max) return hn::Gt(a, b);
  if constexpr (kOp == Op::at_least) return hn::Ge(a, b);
  if constexpr (kOp == Op::equal) return hn::Eq(a, b);
  if constexpr (kOp == Op::unequal) return hn::Not(hn::Eq(a, b));
}

// Min, Max and Floor differ between processors on the sign of a zero, so none is used bare.
template <Op kOp, class D, class V>
HWY_INLINE V applied(D d, V a, [[maybe_unused]] V b, [[maybe_unused]] V c) {
  [[maybe_unused]] const V zero = hn::Zero(d);
  if constexpr (kOp == Op::negate) return hn::Sub(zero, a);
  if constexpr (kOp == Op::add) return hn::Add(a, b);
  if constexpr (kOp == Op::subtract) return hn::Sub(a, b);
  if constexpr (kOp == Op::multiply) return hn::Mul(a, b);
  if constexpr (kOp == Op::divide)
    return hn::IfThenElse(hn::Eq(b, zero), hn::Set(d, kNoValue), hn::Div(a, b));
  if constexpr (kOp >= Op::less && kOp <= Op::unequal)
    return unless_nan(a, unless_nan(b, hn::IfThenElseZero(compared<kOp>(a, b), hn::Set(d, 1))));
  if constexpr (kOp == Op::min || kOp == Op::max)
    return unless_nan(a, hn::IfThenElse(compared<kOp>(a, b), a, b));
  if constexpr (kOp == Op::sin || kOp == Op::cos) return sine_lanes(d, a, kOp == Op::cos ? 1 : 0);
  if constexpr (kOp == Op::sqrt)
    return hn::IfThenElse(hn::Lt(a, zero), hn::Set(d, kNoValue), hn::Sqrt(hn::Abs(a)));
  if constexpr (kOp == Op::abs) return hn::Abs(a);
  if constexpr (kOp == Op::floor) return unless_nan(a, hn::Add(hn::Floor(a), zero));
  if constexpr (kOp == Op::choose) return unless_nan(a, hn::IfThenElse(hn::Eq(a, zero), c, b));
  if constexpr (kOp == Op::clamp) return applied<Op::min>(d, applied<Op::max>(d, a, b, b), c, c);
  if constexpr (kOp == Op::lerp) return hn::Add(a, hn::Mul(hn::Sub(b, a), c));
}

template <class D>
HWY_INLINE hn::Vec<D> lanes_of(D d, Numbers numbers, std::uint32_t at) {
  return numbers.each == nullptr ? hn::Set(d, numbers.all) : hn::LoadU(d, numbers.each + at);
}

/// Does whole vectors from `at` on, and returns the first thing left over.
template <Op kOp, class D>
HWY_INLINE std::uint32_t apply_lanes(D d, const Numbers* operands, std::uint32_t at,
                                     std::uint32_t count, double* out) {
  const Numbers a = operands[0];
  const Numbers b = operands[std::min(1, operands_of(kOp) - 1)];
  const Numbers c = operands[operands_of(kOp) - 1];
  for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
    hn::StoreU(applied<kOp>(d, lanes_of(d, a, at), lanes_of(d, b, at), lanes_of(d, c, at)), d,
               out + at);
  }
  return at;
}

/// `operands` are the place on the curve, and then the x and y of each of its points.
inline double on_curve(std::span<const Numbers> operands, std::uint32_t at) {
  for (const Numbers& operand : operands) {
    if (std::isnan(operand.at(at))) return kNoValue;
  }
  const double x = operands[0].at(at);
  for (std::size_t point = 1; point < operands.size(); point += 2) {
    const double right = operands[point].at(at);
    if (x >= right) continue;
    const double to = operands[point + 1].at(at);
    if (point == 1) return to;
    const double left = operands[point - 2].at(at);
    const double from = operands[point - 1].at(at);
    return from + (to - from) * ((x - left) / (right - left));
  }
  return operands.back().at(at);
}

/// By squares and square roots, since the C library's `pow` differs between machines.
inline double power_of(double base, double exponent) {
  if (std::isnan(base) || !std::isfinite(exponent)) return kNoValue;
  double result = 1;
  double square = base;
  for (double whole = std::floor(std::abs(exponent)); whole > 0; square *= square) {
    const double half = std::floor(whole / 2);
    if (whole != 2 * half) result *= square;
    whole = half;
  }
  double root = base;
  for (double rest = std::abs(exponent) - std::floor(std::abs(exponent)); rest > 0;) {
    root = std::sqrt(root);
    rest *= 2;
    if (rest < 1) continue;
    result *= root;
    rest -= 1;
  }
  if (exponent >= 0) return result;
  return base == 0 ? kNoValue : 1 / result;
}

template <Op kOp>
void apply_to_all(std::span<const Numbers> operands, std::uint32_t count, double* out) {
  if constexpr (kOp == Op::curve) {
    for (std::uint32_t at = 0; at < count; ++at) out[at] = on_curve(operands, at);
  } else if constexpr (kOp == Op::remainder) {
    for (std::uint32_t at = 0; at < count; ++at)
      out[at] = std::fmod(operands[0].at(at), operands[1].at(at));
  } else if constexpr (kOp == Op::pow) {
    for (std::uint32_t at = 0; at < count; ++at)
      out[at] = power_of(operands[0].at(at), operands[1].at(at));
  } else if constexpr (kOp == Op::atan2) {
    for (std::uint32_t at = 0; at < count; ++at) {
      // Adding 0 drops the sign of a zero, which would turn 180 into -180.
      const Vec2d way{operands[1].at(at) + 0.0, operands[0].at(at) + 0.0};
      out[at] = std::isfinite(way.x) && std::isfinite(way.y) ? degrees_of(way) : kNoValue;
    }
  } else if constexpr (kOp >= Op::negate) {
    std::uint32_t rest =
        apply_lanes<kOp>(hn::CappedTag<double, 8>(), operands.data(), 0, count, out);
    rest = apply_lanes<kOp>(hn::CappedTag<double, 2>(), operands.data(), rest, count, out);
    apply_lanes<kOp>(hn::CappedTag<double, 1>(), operands.data(), rest, count, out);
  }
}

template <std::size_t... kOps>
constexpr auto appliers(std::index_sequence<kOps...> /*ops*/) {
  return std::array{&apply_to_all<static_cast<Op>(kOps)>...};
}

/// One batch, which starts at the thing `first`. `cells` has a batch for each place on the stack.
inline Numbers evaluate_batch(std::span<const Term> terms, const Numbers* parameters,
                              std::uint32_t first, std::uint32_t count, Numbers* stack,
                              double* cells) {
  static constexpr auto kAppliers =
      appliers(std::make_index_sequence<static_cast<std::size_t>(Op::curve) + 1>());
  std::size_t depth = 0;
  for (const Term& term : terms) {
    if (term.op == Op::parameter) {
      const Numbers& value = parameters[term.parameter];
      stack[depth++] = {value.all, value.each == nullptr ? nullptr : value.each + first};
      continue;
    }
    // Arithmetic on one number for all things is most of the terms, and needs no call.
    if (term.immediate && stack[depth - 1].each == nullptr && term.number != 0) {
      stack[depth - 1].all = apply(term.op, stack[depth - 1].all, term.number);
      continue;
    }
    if (term.op == Op::number || term.immediate) stack[depth++] = {term.number};
    if (term.op == Op::number) continue;
    const std::size_t taken = term.op == Op::curve ? term.parameter : operands_of(term.op);
    depth -= taken;
    bool differs = false;
    for (std::size_t index = 0; index < taken; ++index)
      differs |= stack[depth + index].each != nullptr;
    double* const out = cells + depth * kBatch;
    kAppliers[static_cast<std::size_t>(term.op)]({stack + depth, taken}, differs ? count : 1, out);
    stack[depth].all = differs ? 1 : *out;
    stack[depth++].each = differs ? out : nullptr;
  }
  return {stack->all, stack->each};
}

Numbers evaluate_all(std::span<const Term> terms, const Numbers* parameters, std::uint32_t count,
                     double* out, std::vector<Numbers>& stack, std::vector<double>& cells) {
  if (stack.size() <= terms.size()) {
    stack.resize(terms.size() + 1);
    cells.resize((stack.size() + 1) * kBatch);
  }
  // Each batch starts on a cache line, so that no vector straddles two.
  void* start = cells.data();
  std::size_t bytes = cells.size() * sizeof(double);
  auto* const batches = static_cast<double*>(std::align(64, sizeof(double), start, bytes));
  for (std::uint32_t first = 0; first < count; first += kBatch) {
    const std::uint32_t size = std::min(kBatch, count - first);
    const Numbers batch = evaluate_batch(terms, parameters, first, size, stack.data(), batches);
    if (batch.each == nullptr) return batch;
    std::copy_n(batch.each, size, out + first);
  }
  return {1, out};
}

bool cells_are_within(const double* cells, std::uint32_t count, double min, double max) {
  const hn::CappedTag<double, 8> d;
  std::uint32_t at = 0;
  for (; at + hn::Lanes(d) <= count; at += hn::Lanes(d)) {
    const auto lanes = hn::LoadU(d, cells + at);
    if (!hn::AllTrue(d, hn::And(hn::Ge(lanes, hn::Set(d, min)), hn::Le(lanes, hn::Set(d, max)))))
      return false;
  }
  while (at < count && cells[at] >= min && cells[at] <= max) ++at;
  return at == count;
}

}  // namespace sortie::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sortie {

HWY_EXPORT(evaluate_all);
HWY_EXPORT(cells_are_within);

Numbers Evaluator::evaluate(std::span<const Term> terms, const Numbers* parameters,
                            std::uint32_t count, double* out) {
  return HWY_DYNAMIC_DISPATCH(evaluate_all)(terms, parameters, count, out, stack_, cells_);
}

bool are_within(Numbers numbers, std::uint32_t count, double min, double max) {
  if (numbers.each == nullptr) return numbers.all >= min && numbers.all <= max;
  return HWY_DYNAMIC_DISPATCH(cells_are_within)(numbers.each, count, min, max);
}

}  // namespace sortie
#endif
