#pragma once

#include <span>
#include <string_view>

namespace sortie {

enum class Severity { warning, error };

/// One kind of mistake. Each folder lists its own in a `codes.hpp`; `sortie explain` prints them.
struct DiagnosticCode {
  std::string_view name;  ///< Stable, in kebab case: users put it in `--allow`.
  Severity severity;
  std::string_view summary;      ///< One line, with no full stop.
  std::string_view explanation;  ///< One paragraph: why the mistake matters, and its fix.
};

using CodeList = std::span<const DiagnosticCode* const>;

}  // namespace sortie
