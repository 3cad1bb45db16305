#pragma once

#include <string_view>
#include <vector>

#include "formats/source/code.hpp"
#include "formats/source/source.hpp"

namespace sortie {

namespace rule {
inline constexpr Rule kUnknownKind{
    "unknown-kind", Severity::error, "a file is of no kind that the command takes",
    "A JSON file says what it is with \"kind\". Without one it is told by its fields, such as "
    "\"agents\", \"queue\" or \"physical\". Add the key, or pass --kind. To check JSON of your "
    "own, "
    "use `validate --schema`."};
}  // namespace rule

/// Every rule, by code.
const std::vector<const Rule*>& all_rules();

/// Throws `Error` at `where`, with a suggestion, if no rule has this code.
const Rule& rule_coded(std::string_view code, Span where = {});

/// Throws `Error` at `where` unless `code` is a warning's: an error cannot be allowed.
void require_warning_code(std::string_view code, Span where = {});

}  // namespace sortie
