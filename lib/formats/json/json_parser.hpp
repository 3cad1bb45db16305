#pragma once

#include <cstddef>
#include <string>

#include "formats/source/diagnostics.hpp"
#include "formats/source/node.hpp"
#include "formats/source/source.hpp"

namespace sortie {

/// Parses a part of a source as strict JSON. `bytes` stand for those of the whole source, and live
/// as long as `files`. Throws `Error` at the first mistake.
Node parse_json_bytes(Files& files, Span part, std::string_view bytes);

/// The source's bytes with spaces in place of comments and trailing commas, so that everything
/// else keeps its offset. Throws `Error` at a comment that is never closed.
std::string as_strict_json(const Source& source);

/// Where a JSON parser gave up.
struct JsonStop {
  Span text;                 ///< The whole text that was being parsed.
  const char* bytes;         ///< The source's bytes as the parser saw them: without any comments.
  std::size_t after_good;    ///< The offset just past the last token that was accepted.
  std::size_t at;            ///< The offset of the byte that could not be.
  Span open;                 ///< The innermost bracket still open, if there is one.
  bool after_key = false;    ///< The last good token was a key.
  bool after_value = false;  ///< The last good token ended a value.
};

/// Says in plain words what the author most likely typed.
Diagnostic explain_json_mistake(const JsonStop& stop);

}  // namespace sortie
