
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/bulletml/tree.hpp"

namespace sortie::bulletml {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

class ExpressionParser {
 public:
  ExpressionParser(const XmlElement& element, double rank, std::vector<Term>& terms,
                   Diagnostics& diagnostics)
      : element_(element),
        text_(trimmed(element.text)),
        rank_(rank),
        terms_(terms),
        diagnostics_(diagnostics) {}

  Expression parse() {
    if (text_.empty()) {
      fail(code::kBadExpression, element_.name_span(), fmt::format("<{}> is empty", element_.name),
           "expected a number or an expression");
    }
    result_.begin = static_cast<std::uint32_t>(terms_.size());
    const Operand whole = sum(0);
    if (peek() == ')') refuse(at_, at_ + 1, "this ) has no (");
    if (at_ < text_.size()) unexpected("an operator (+ - * / %)");
    if (whole.constant && std::abs(terms_.back().number) <= kLargestValue) {
      result_.constant = terms_.back().number;
      terms_.pop_back();
    } else if (whole.constant && !whole.ranked) {
      refuse(0, text_.size(), "this value is too large");
    }
    result_.end = static_cast<std::uint32_t>(terms_.size());
    return result_;
  }

 private:
  /// What is known of the terms just emitted. A constant is a single `number`.
  struct Operand {
    bool constant = false;
    bool ranked = false;
    bool negated = false;  ///< Its outermost operator is a minus sign.
  };

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  /// Comments, entities and line ends can make the text differ from the bytes that hold it.
  [[nodiscard]] Span place(std::size_t begin, std::size_t end) const {
    const Span content = element_.content;
    const std::size_t space = content.text().find_first_not_of(" \t\r\n");
    const std::size_t base = content.begin + space;
    if (!content.text().substr(space).starts_with(text_.substr(0, end))) {
      return content.source->span(base, content.end);
    }
    return content.source->span(base + begin, base + end);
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
    if (by_zero && !right.ranked) {
      fail(code::kDivisionByZero, place(where, where + 1), "this divides by zero");
    }
    if (!left.constant || by_zero) {
      terms_.back() = {.op = op, .immediate = true, .number = number};
      return {};
    }
    terms_.pop_back();
    terms_.back().number = apply(op, terms_.back().number, number);
    return {.constant = true, .ranked = left.ranked || right.ranked};
  }

  Operand factor(int depth) {
    const char first = peek();
    const std::size_t where = at_;
    if (first == '$') return variable();
    if (is_digit(first) || first == '.') return number();
    if (first != '(' && first != '-' && first != '+') unexpected("a number, a variable or (");
    if (depth >= limits::kNesting) {
      fail(code::kLimit, place(where, where + 1),
           fmt::format("an expression is nested deeper than the limit of {}", limits::kNesting));
    }
    ++at_;
    if (first == '+') return factor(depth + 1);
    if (first == '-') return negate(factor(depth + 1), where);
    const Operand inside = sum(depth + 1);
    if (peek() == '\0') refuse(where, where + 1, "this ( is never closed");
    if (peek() != ')') unexpected("an operator or )");
    ++at_;
    return inside;
  }

  Operand negate(Operand operand, std::size_t where) {
    if (operand.negated) {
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

  Operand variable() {
    const std::size_t begin = at_++;
    while (at_ < text_.size() && is_word(text_[at_])) ++at_;
    const std::string_view name = text_.substr(begin, at_ - begin);
    if (name == "$rank") {
      terms_.push_back({.number = rank_});
      return {.constant = true, .ranked = true};
    }
    if (name == "$rand") {
      terms_.push_back({.op = Term::Op::random});
      result_.draws = true;
    } else if (name.size() == 2 && name[1] >= '1' && name[1] <= '9') {
      const auto index = static_cast<std::uint8_t>(name[1] - '1');
      terms_.push_back({.op = Term::Op::parameter, .parameter = index});
      result_.arity = std::max<std::uint8_t>(result_.arity, index + 1);
    } else {
      refuse(begin, at_, fmt::format("there is no variable {}", in_quotes(name)),
             "variables are $rand, $rank and $1 to $9");
    }
    return {};
  }

  const XmlElement& element_;
  std::string_view text_;
  double rank_;
  std::vector<Term>& terms_;
  Diagnostics& diagnostics_;
  std::size_t at_ = 0;
  Expression result_;
};

}  // namespace

Expression parse_expression(const XmlElement& element, double rank, std::vector<Term>& terms,
                            Diagnostics& diagnostics) {
  try {
    return ExpressionParser(element, rank, terms, diagnostics).parse();
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic());
    return {};
  }
}

}  // namespace sortie::bulletml
