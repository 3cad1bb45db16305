#include "load/expression.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"
#include "load/bulletml/codes.hpp"
#include "load/bulletml/tree.hpp"

namespace sortie::bulletml {
namespace {

/// Comments, entities and line ends can make the text differ from the bytes that hold it.
Span place_in(const XmlElement& element, std::size_t begin, std::size_t end) {
  const Span content = element.content;
  const std::size_t space = content.text().find_first_not_of(" \t\r\n");
  const std::size_t base = content.begin + space;
  if (!content.text().substr(space).starts_with(trimmed(element.text).substr(0, end))) {
    return content.source->span(base, content.end);
  }
  return content.source->span(base + begin, base + end);
}

/// Notes in `expression` what the variable needs of a script.
Term term_of_variable(std::string_view name, Span where, double rank, Expression& expression) {
  if (name == "$rank") return {.number = rank};
  if (name == "$rand") {
    expression.draws = true;
    return {.op = Term::Op::random};
  }
  if (name.size() != 2 || name[1] < '1' || name[1] > '9') {
    fail(code::kBadExpression, where, fmt::format("there is no variable {}", in_quotes(name)),
         "variables are $rand, $rank and $1 to $9");
  }
  const auto index = static_cast<std::uint8_t>(name[1] - '1');
  expression.arity = std::max<std::uint8_t>(expression.arity, index + 1);
  return {.op = Term::Op::parameter, .parameter = index};
}

}  // namespace

Expression parse_expression(const XmlElement& element, double rank, std::vector<Term>& terms,
                            Diagnostics& diagnostics) {
  Expression result{.begin = static_cast<std::uint32_t>(terms.size())};
  const ExpressionText source{
      trimmed(element.text), true,
      [&](std::size_t begin, std::size_t end) { return place_in(element, begin, end); },
      [&](std::string_view name, Span where) {
        return term_of_variable(name, where, rank, result);
      }};
  try {
    if (source.text.empty()) {
      fail(code::kBadExpression, element.name_span(), fmt::format("<{}> is empty", element.name),
           "expected a number or an expression");
    }
    const Compiled whole = compile_expression(source, terms, diagnostics);
    if (whole.constant && std::abs(terms.back().number) <= kLargestValue) {
      result.constant = terms.back().number;
      terms.pop_back();
    } else if (whole.constant && !whole.is_named) {
      fail(code::kBadExpression, source.place(0, source.text.size()), "this value is too large");
    }
  } catch (const Error& error) {
    diagnostics.add(error.diagnostic());
    return {};
  }
  result.end = static_cast<std::uint32_t>(terms.size());
  return result;
}

}  // namespace sortie::bulletml
