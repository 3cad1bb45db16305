#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

/// One token of a GDScript file.
struct ScriptToken {
  enum class Kind : std::uint8_t {
    name,         ///< An identifier or a keyword.
    number,       ///< Without its sign.
    string,       ///< In either quote, single or tripled, and raw or not.
    string_name,  ///< `&"name"`
    node_path,    ///< `^"a/b"`, or Godot 3's `@"a/b"`
    get_node,     ///< The whole of `$A/B`, `$"A/B"` or `%Name/B`
    annotation,   ///< `@export`, without its arguments
    symbol,       ///< An operator, a bracket or other punctuation.
    comment,      ///< From `#` up to the line break.
    /// The line break that ends a statement. A blank line and a continued one have none, nor has a
    /// line inside brackets, unless in the body of a lambda. The last may be empty.
    newline,
    invalid,  ///< A stray byte, or a string that is never closed, to the end of the file.
  };

  Kind kind = Kind::invalid;
  std::string_view text;     ///< As written: a view of the script.
  std::size_t begin = 0;     ///< The offset in the script, in bytes.
  std::uint32_t line = 1;    ///< Where the token starts, from 1.
  std::uint32_t indent = 0;  ///< The tabs and spaces before the first token of the statement.
  std::uint32_t depth = 0;   ///< The brackets open round the token. A bracket is outside itself.

  [[nodiscard]] std::size_t end() const { return begin + text.size(); }
  /// Whether the token is this name, annotation or symbol. A string's text includes its quotes.
  [[nodiscard]] bool is(std::string_view written) const { return text == written; }
  /// Whether the token is a `string`, a `string_name` or a `node_path`.
  [[nodiscard]] bool is_quoted() const {
    return kind == Kind::string || kind == Kind::string_name || kind == Kind::node_path;
  }
  /// What a quoted token holds, with its escapes decoded; the path of a `get_node`; else `text`.
  [[nodiscard]] std::string value() const;
};

/// The tokens of a script for Godot 3 or 4, in order. Any bytes are accepted, in linear time. Only
/// white space, line continuations and a byte-order mark lie between the tokens.
std::vector<ScriptToken> script_tokens(std::string_view script);

}  // namespace sortie
