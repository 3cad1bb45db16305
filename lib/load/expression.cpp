#include "load/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "runtime/support/limits.hpp"

namespace sortie {
namespace {

struct ExpressionFunction {
  std::string_view name;
  Term::Op op;
  std::size_t operands;  ///< 0: see `call`.
};

constexpr std::array<ExpressionFunction, 13> kExpressionFunctions{{{"sin", Term::Op::sin, 1},
                                                                   {"cos", Term::Op::cos, 1},
                                                                   {"sqrt", Term::Op::sqrt, 1},
                                                                   {"abs", Term::Op::abs, 1},
                                                                   {"floor", Term::Op::floor, 1},
                                                                   {"min", Term::Op::min, 2},
                                                                   {"max", Term::Op::max, 2},
                                                                   {"pow", Term::Op::pow, 2},
                                                                   {"atan2", Term::Op::atan2, 2},
                                                                   {"clamp", Term::Op::clamp, 3},
                                                                   {"lerp", Term::Op::lerp, 3},
                                                                   {"rand", Term::Op::lerp, 2},
                                                                   {"curve", Term::Op::curve, 0}}};

/// The longer signs come first.
constexpr std::array<std::pair<std::string_view, Term::Op>, 6> kComparisons{
    {{"<=", Term::Op::at_most},
     {">=", Term::Op::at_least},
     {"==", Term::Op::equal},
     {"!=", Term::Op::unequal},
     {"<", Term::Op::less},
     {">", Term::Op::greater}}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

class ExpressionParser {
 public:
  ExpressionParser(const ExpressionText& source, std::vector<Term>& terms, Diagnostics& diagnostics)
      : source_(source), text_(source.text), terms_(terms), diagnostics_(diagnostics) {}

  Compiled parse() {
    const Operand all = whole(0);
    if (peek() == ')') refuse(at_, at_ + 1, "this ) has no (");
    if (at_ < text_.size())
      unexpected(source_.is_bulletml ? "an operator (+ - * / %)" : "an operator");
    return all;
  }

 private:
  using Operand = Compiled;

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  [[nodiscard]] Span place(std::size_t begin, std::size_t end) const {
    return source_.place(begin, end);
  }

  [[noreturn]] void refuse(std::size_t begin, std::size_t end, std::string message,
                           std::string hint = {}) const {
    fail(code::kBadExpression, place(begin, end), std::move(message), std::move(hint));
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    if (at_ == text_.size()) refuse(at_ - 1, at_, fmt::format("expected {} after this", wanted));
    std::size_t end = at_ + 1;
    while (end < text_.size() &&
           ((text_[end] & 0xc0) == 0x80 || (is_word(text_[at_]) && is_word(text_[end])))) {
      ++end;
    }
    refuse(at_, end,
           fmt::format("expected {}, not {}", wanted, in_quotes(text_.substr(at_, end - at_))));
  }

  void require_shallow(int depth) const {
    if (depth < limits::kNesting) return;
    fail(code::kLimit, place(at_, at_ + 1),
         fmt::format("an expression is nested deeper than the limit of {}", limits::kNesting));
  }

  Operand whole(int depth) {
    if (source_.is_bulletml) return sum(depth);
    const Operand test = comparison(depth);
    if (peek() != '?') return test;
    require_shallow(depth);
    ++at_;
    whole(depth + 1);
    if (peek() != ':') unexpected("an operator or :");
    ++at_;
    whole(depth + 1);
    terms_.push_back({.op = Term::Op::choose});
    return {};
  }

  Operand comparison(int depth) {
    const Operand left = sum(depth);
    const auto next_sign = [&] {
      peek();
      return std::ranges::find_if(kComparisons, [&](const auto& each) {
        return text_.substr(at_).starts_with(each.first);
      });
    };
    const auto* sign = next_sign();
    if (sign == kComparisons.end()) return left;
    at_ += sign->first.size();
    sum(depth);
    if (next_sign() != kComparisons.end())
      refuse(at_, at_ + 1, "comparisons cannot be chained", "write (a < b) * (b < c)");
    terms_.push_back({.op = sign->second});
    return {};
  }

  Operand sum(int depth) {
    Operand left = product(depth);
    for (char sign = peek(); sign == '+' || sign == '-'; sign = peek()) {
      const std::size_t where = at_++;
      left = combine(sign == '+' ? Term::Op::add : Term::Op::subtract, left, product(depth), where);
    }
    return left;
  }

  Operand product(int depth) {
    Operand left = factor(depth);
    for (char sign = peek(); sign == '*' || sign == '/' || sign == '%'; sign = peek()) {
      const std::size_t where = at_++;
      const Term::Op op = sign == '*'   ? Term::Op::multiply
                          : sign == '/' ? Term::Op::divide
                                        : Term::Op::remainder;
      left = combine(op, left, factor(depth), where);
    }
    return left;
  }

  Operand combine(Term::Op op, Operand left, Operand right, std::size_t where) {
    if (!right.constant) {
      terms_.push_back({.op = op});
      return {};
    }
    const double number = terms_.back().number;
    const bool by_zero = divides(op) && number == 0;
    if (by_zero && !right.is_named) {
      fail(code::kDivisionByZero, place(where, where + 1), "this divides by zero");
    }
    if (!left.constant || by_zero) {
      terms_.back() = {.op = op, .immediate = true, .number = number};
      return {};
    }
    terms_.pop_back();
    terms_.back().number = apply(op, terms_.back().number, number);
    return {.constant = true, .is_named = left.is_named || right.is_named};
  }

  Operand factor(int depth) {
    const char first = peek();
    const std::size_t where = at_;
    if (is_digit(first) || first == '.') return number();
    if (source_.is_bulletml ? first == '$' : is_word(first)) return variable(depth);
    if (first != '(' && first != '-' && first != '+') unexpected("a number, a variable or (");
    require_shallow(depth);
    ++at_;
    if (first == '+') return factor(depth + 1);
    if (first == '-') return negate(factor(depth + 1), where);
    const Operand inside = whole(depth + 1);
    if (peek() == '\0') refuse(where, where + 1, "this ( is never closed");
    if (peek() != ')') unexpected("an operator or )");
    ++at_;
    return inside;
  }

  Operand negate(Operand operand, std::size_t where) {
    if (operand.negated && source_.is_bulletml) {
      diagnostics_.report(code::kDoubleNegation, place(where, where + 1),
                          "libbulletml ignores this second minus sign, and so does sortie");
    } else if (operand.constant) {
      terms_.back().number = -terms_.back().number;
    } else {
      terms_.push_back({.op = Term::Op::negate});
    }
    operand.negated = true;
    return operand;
  }

  Operand number() {
    double value = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
    const std::size_t begin = std::exchange(at_, end - text_.data());
    if (error == std::errc::invalid_argument) unexpected("a number");
    if (error != std::errc()) refuse(begin, at_, "this number is out of range");
    terms_.push_back({.number = value});
    return {.constant = true};
  }

  Operand variable(int depth) {
    const std::size_t begin = at_++;
    while (at_ < text_.size() && is_word(text_[at_])) ++at_;
    const std::string_view name = text_.substr(begin, at_ - begin);
    const auto* function = std::ranges::find(kExpressionFunctions, name, &ExpressionFunction::name);
    if (function != kExpressionFunctions.end()) return call(*function, begin, depth);
    if (!source_.is_bulletml && peek() == '(') {
      std::vector<std::string> names;
      names.reserve(kExpressionFunctions.size());
      for (const ExpressionFunction& each : kExpressionFunctions) names.emplace_back(each.name);
      refuse(begin, begin + name.size(), "there is no function " + in_quotes(name),
             suggestion(name, names, "functions"));
    }
    terms_.push_back(source_.variable(name, place(begin, begin + name.size())));
    const bool is_number = terms_.back().op == Term::Op::number;
    return {.constant = is_number, .is_named = is_number};
  }

  Operand call(const ExpressionFunction& function, std::size_t begin, int depth) {
    const std::size_t end = at_;
    if (peek() != '(') unexpected("(");
    require_shallow(depth);
    std::size_t operands = 0;
    do {
      ++at_;
      whole(depth + 1);
      ++operands;
    } while (peek() == ',');
    if (peek() != ')') unexpected("an operator, a comma or )");
    ++at_;
    if (function.operands == 0 && (operands < 3 || operands % 2 == 0 || operands > UINT8_MAX))
      refuse(begin, end, "curve takes a number, and then the x and y of 1 to 127 points");
    if (function.operands != 0 && operands != function.operands) {
      refuse(
          begin, end,
          fmt::format("{} takes {}, not {}", function.name,
                      counted(static_cast<std::int64_t>(function.operands), "number"), operands));
    }
    if (function.name == "rand") terms_.push_back(source_.variable("rand", place(begin, end)));
    terms_.push_back({.op = function.op, .parameter = static_cast<std::uint8_t>(operands)});
    return {};
  }

  const ExpressionText& source_;
  std::string_view text_;
  std::vector<Term>& terms_;
  Diagnostics& diagnostics_;
  std::size_t at_ = 0;
};

}  // namespace

bool is_function_name(std::string_view name) {
  return std::ranges::count(kExpressionFunctions, name, &ExpressionFunction::name) > 0;
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word);
}

Compiled compile_expression(const ExpressionText& expression, std::vector<Term>& terms,
                            Diagnostics& diagnostics) {
  return ExpressionParser(expression, terms, diagnostics).parse();
}

}  // namespace sortie
