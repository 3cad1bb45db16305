#pragma once

#include <string>
#include <string_view>

#include "formats/files/files.hpp"
#include "formats/source/node.hpp"

namespace sortie {

/// Throws `Error` at the first syntax error or repeated key, or past the nesting limit.
Node parse_json(Files& files, const Source& source);

/// Parses only a part of a source.
Node parse_json(Files& files, Span part);

/// As `parse_json`, but comments and trailing commas are allowed.
Node parse_jsonc(Files& files, const Source& source);

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// `node` on one line: `{"a": [1, 2]}`.
std::string json_text(const Node& node);

}  // namespace sortie
