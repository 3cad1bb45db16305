#pragma once

#include <string_view>
#include <vector>

#include "formats/source/code.hpp"
#include "formats/source/source.hpp"

namespace sortie {

namespace code {
inline constexpr DiagnosticCode kUnknownKind{
    "unknown-kind", Severity::error, "a file is of no kind that the command takes",
    "A JSON file says what it is with \"kind\". Without one it is told by its fields, such as "
    "\"agents\", \"queue\" or \"physical\". Add the key, or pass --kind. To check JSON of your "
    "own, use `validate --schema`."};
}  // namespace code

/// Every code, by name.
const std::vector<const DiagnosticCode*>& all_codes();

/// Throws `Error` at `where`, with a suggestion, if no code has this name.
const DiagnosticCode& code_named(std::string_view name, Span where = {});

/// Throws `Error` at `where` unless `name` is a warning's: an error cannot be allowed.
void require_warning_code(std::string_view name, Span where = {});

}  // namespace sortie
