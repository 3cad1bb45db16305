#pragma once

#include <string_view>

#include "formats/source/diagnostics.hpp"

namespace sortie {

/// Where LibYAML gave up, in its own words. The offsets are in bytes.
struct YamlStop {
  const Source* source;
  std::string_view problem;
  std::size_t at;
  std::string_view context;  ///< What it was reading. May be empty.
  std::size_t context_at;
};

/// Says in plain words what the author most likely typed.
Diagnostic explain_yaml_mistake(const YamlStop& stop);

}  // namespace sortie
