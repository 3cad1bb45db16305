#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "project/script_tokens.hpp"

namespace sortie::record {

/// The first statement on a line of a function's body. The numbers are indices of tokens.
struct Statement {
  std::size_t first = 0;
  std::size_t end = 0;  ///< Past the last token of its logical line.
  /// Another statement may go before this token. For an `elif`, that is its `if`.
  std::size_t opening = 0;
  std::optional<std::size_t> elif_colon;  ///< Ends the condition, if this is an `elif`.
  /// Whether the statement is reached whenever the one before it in the list is, and only then.
  bool follows_on = false;
  /// The function's name, if this is the first statement of a named function.
  std::optional<std::size_t> function;
};

/// The statements of a Godot 4 script, whose `tokens` hold no comment. A lambda on one line is part
/// of the statement that holds it.
std::vector<Statement> statements_of(std::span<const ScriptToken> tokens);

}  // namespace sortie::record
