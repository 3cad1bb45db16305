#pragma once

#include <string>
#include <string_view>

namespace sortie::schema {

/// An ECMA-262 pattern, with the `u` flag, rewritten where PCRE2 would read it otherwise: `.`,
/// `\s`, `\v`, surrogate pairs, the long names of properties, and `[` and `-` inside a class.
std::string pcre2_spelling(std::string_view pattern);

}  // namespace sortie::schema
