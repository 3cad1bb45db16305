#pragma once

#include <span>
#include <string_view>

namespace sortie {

enum class Severity { warning, error };

/// One kind of mistake. Each module lists its own in a `rules.hpp`; `sortie explain` prints them.
struct Rule {
  std::string_view code;  ///< Stable, in kebab case: users put it in `--allow`.
  Severity severity;
  std::string_view summary;      ///< One line, with no full stop.
  std::string_view explanation;  ///< Why it matters and how to fix it, in one paragraph.
};

using RuleList = std::span<const Rule* const>;

}  // namespace sortie
