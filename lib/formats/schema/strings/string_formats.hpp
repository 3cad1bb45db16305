#pragma once

#include <string_view>

#include "formats/source/source.hpp"

namespace sortie::schema {

/// A value of the `format` keyword that can be checked.
struct StringFormat {
  std::string_view name;
  std::string_view expected;  ///< In words, for a message.
  bool (*fits)(std::string_view text, Span where);
};

/// Null for a format that is only an annotation.
const StringFormat* string_format_named(std::string_view name);

}  // namespace sortie::schema
