#pragma once

#include <cstddef>

#include "formats/source/diagnostics.hpp"

namespace sortie {

/// Where a JSON parser gave up.
struct JsonStop {
  Span text;                 ///< All that was being parsed.
  const char* bytes;         ///< The source's bytes as the parser saw them: without any comments.
  std::size_t after_good;    ///< The offset just past the last token that was accepted.
  std::size_t at;            ///< The offset of the byte that could not be.
  Span open;                 ///< The innermost bracket still open, if there is one.
  bool after_key = false;    ///< That last token was a key.
  bool after_value = false;  ///< It ended a value.
};

/// Says in plain words what the author most likely typed.
Diagnostic explain_json_mistake(const JsonStop& stop);

}  // namespace sortie
