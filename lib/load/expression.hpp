#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "formats/source/diagnostics.hpp"
#include "runtime/math/expression.hpp"

namespace sortie {

/// An expression of a BulletML file, a gun or an event, and what its names mean.
struct ExpressionText {
  std::string_view text;  ///< Trimmed, and not empty.
  /// BulletML has no comparisons or functions, and its variables start with `$`.
  bool is_bulletml = false;
  /// Where a part of `text` stands in its file.
  std::function<Span(std::size_t begin, std::size_t end)> place;
  /// The term for a variable, or for the draw of a call of `rand`. Throws `Error` if there is none.
  std::function<Term(std::string_view name, Span where)> variable;
};

/// What is known of the terms of an expression, or of a part of one.
struct Compiled {
  bool constant = false;  ///< The terms are a single `number`.
  bool is_named = false;  ///< That number came from a variable, so another run may have another.
  bool negated = false;   ///< The outermost operator is a minus sign.
};

/// Whether `text` is made of letters, digits and underscores, and starts with no digit.
bool is_name(std::string_view text);
bool is_function_name(std::string_view name);

/// Appends the expression's terms. Throws `Error` at the first mistake.
Compiled compile_expression(const ExpressionText& expression, std::vector<Term>& terms,
                            Diagnostics& diagnostics);

}  // namespace sortie
